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
    private static final Set<String> PREPARING = Text.wordSet("source . export mkdir chmod cp");
    private static final Set<String> NO_PREPARATION =
            Set.of("git add", "git commit", "npm run", "pnpm run", "yarn run", "bun run");

    /** A script, a message or a hash. */
    private static final Pattern ONCE = Pattern.compile("[\\n;(]|(?: \\S+){3}|\\b[0-9a-f]{7,}\\b");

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

    /** Whether it sets something up for later calls, in words that could serve again. */
    static boolean prepares(Call call, Attempt line) {
        // On a longer line, a cd only serves that line.
        if (call.program().equals("cd")) return line.shape().calls().size() == 1;
        boolean once = runsInput(call, line) || call.arguments().stream().anyMatch(ONCE.asPredicate());
        boolean judges =
                tests(call) || (checks(call) && !FORMATS.matcher(typed(call)).find());
        boolean idle = looks(call.values())
                || NO_PREPARATION.contains(CommandShape.name(call))
                || line.shape().calls().stream()
                        .map(Call::program)
                        .anyMatch(Set.of("grep", "rg", "jq", "wc")::contains);
        return !once && (PREPARING.contains(call.program()) || (CommandShape.isWork(call) && !judges && !idle));
    }

    /** Whether its job is in a here-document, which its words do not show. */
    static boolean runsInput(Call call, Attempt line) {
        return line.command().contains("<<") && call.arguments().stream().allMatch(Calls::isFlag);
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
