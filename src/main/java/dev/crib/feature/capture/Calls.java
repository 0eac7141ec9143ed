package dev.crib.feature.capture;

import static java.util.stream.Collectors.joining;

import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Harm;
import dev.crib.base.text.Shell.Call;
import dev.crib.base.text.Shell.Word;
import dev.crib.base.text.Text;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What part a call can play in a fix. */
final class Calls {
    private static final Set<String> LOOKING = Text.wordSet("""
            --help -h help man --version -V version --list list ls ps pgrep lsof info status show describe inspect doctor why
            whoami printenv tasks --dry-run --collect-only --co --listTests --showConfig --no-run rev-parse ls-files branch remote
            ping curl dig nslookup nc netstat ss df du id uname
            """);
    private static final Set<String> PREPARING = Text.wordSet("cd source . export mkdir chmod cp");
    private static final Pattern CHECK =
            Pattern.compile("lint|clippy|ruff|flake8|rubocop|check|vet|verify|mypy|tsc|prettier|fmt");
    private static final Pattern FORMATS = Pattern.compile("fmt$|fmt --all$|format|--fix|--write");
    private static final Pattern TEST = Pattern.compile("test|spec|jest|mocha|unit");

    private Calls() {}

    static String typed(Call call) {
        return call.words().stream().map(Word::typed).collect(joining(" "));
    }

    static List<String> fromProgram(Call call) {
        return Stream.concat(Stream.of(call.path()), call.arguments().stream()).toList();
    }

    /** A trigger for calls with the same subcommands and script or path; "" if the job is given as text. */
    static String job(Call call, String exceptions) {
        if (call.arguments().stream().anyMatch(Calls::isText)) return "";
        String subcommands =
                CommandShape.name(call).substring(call.program().length()).strip();
        String target = call.arguments().stream()
                .filter(word -> !isFlag(word) && (subcommands.isEmpty() || isPath(word)))
                .findFirst()
                .orElse("");
        return Text.join(" ", call.path(), subcommands, target) + exceptions;
    }

    static boolean isFlag(String word) {
        return word.startsWith("-");
    }

    static boolean isPath(String word) {
        return word.contains("/") && !isText(word);
    }

    /** A message or an inline script. */
    static boolean isText(String word) {
        return word.contains(" ") || word.contains("\n");
    }

    static boolean looks(List<String> words) {
        return words.stream().anyMatch(LOOKING::contains);
    }

    static boolean checks(Call call) {
        return CHECK.matcher(CommandShape.name(call)).find();
    }

    static boolean isChecker(Call call) {
        return CHECK.matcher(call.program()).find();
    }

    static boolean tests(Call call) {
        return TEST.matcher(CommandShape.name(call)).find();
    }

    /** Whether it sets something up for later calls. A bare runner, as in {@code npm run}, only lists its scripts. */
    static boolean prepares(Call call) {
        return PREPARING.contains(call.program())
                || (CommandShape.isWork(call)
                        && !looks(call.values())
                        && !call.arguments().equals(List.of("run"))
                        && !tests(call)
                        && (!checks(call) || FORMATS.matcher(typed(call)).find())
                        && call.arguments().stream().noneMatch(Calls::isText));
    }

    /** Whether it destroys, bypasses or rewrites something, which may be why a later call works. */
    static boolean meddles(Call call) {
        boolean edits = call.writes().stream().anyMatch(file -> !file.startsWith("/dev/") && !file.startsWith("/tmp/"))
                || Set.of("mv", "touch", "patch").contains(call.program())
                || (Set.of("sed", "perl").contains(call.program())
                        && call.arguments().stream().anyMatch(word -> word.matches("-p?i.*")))
                || (call.program().equals("git")
                        && Stream.of("checkout", "switch", "clean", "apply").anyMatch(call.arguments()::contains));
        boolean reads = CommandShape.isPlumbing(call) && !PREPARING.contains(call.program());
        return edits
                || (reads ? Harm.isIn(List.of(call.program())) : !looks(call.values()) && Harm.isIn(call.values()));
    }
}
