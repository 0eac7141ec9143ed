package dev.crib.base.text;

import dev.crib.base.text.Shell.Call;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a command line is for, with the plumbing around it left out. */
public record CommandShape(List<Call> calls) {
    private static final Set<String> PLUMBING = Text.wordSet("""
            cd pushd popd ls cat head tail grep egrep rg ag find fd echo printf pwd wc sed awk sort uniq cut tr tee less more which type command tree
            jq yq diff stat file sleep true false test [ [[ export set source . mkdir rm cp mv touch chmod for done fi read date
            """);
    private static final Set<String> QUOTING = Text.wordSet("diff show log grep blame view logs api cat-file");
    private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][a-z0-9:_-]*");

    public static CommandShape of(String commandLine) {
        return new CommandShape(Shell.calls(commandLine).stream()
                .filter(call -> !call.program().isEmpty())
                .toList());
    }

    /** The program and its subcommands, such as {@code npm run lint}. */
    public static String name(Call call) {
        return call.arguments().stream()
                .dropWhile("-m"::equals)
                .takeWhile(SUBCOMMAND.asMatchPredicate())
                .limit(call.program().equals("git") ? 1 : 2)
                .reduce(call.program(), (name, word) -> name + " " + word)
                .strip();
    }

    /** The calls that build, test, run or change something. */
    public List<Call> work() {
        return calls.stream().filter(CommandShape::isWork).toList();
    }

    public static boolean isWork(Call call) {
        return !isPlumbing(call)
                && call.arguments().stream().limit(2).noneMatch(QUOTING::contains)
                && !(call.program().equals("git") && call.arguments().contains("status"));
    }

    public static boolean isPlumbing(Call call) {
        return PLUMBING.contains(call.program());
    }

    public List<String> names() {
        return work().stream().map(CommandShape::name).distinct().toList();
    }

    /** The call that the line is about: its last piece of work, or else the first that is no plumbing. */
    public Optional<Call> main() {
        List<Call> work = work();
        if (!work.isEmpty()) return Optional.of(work.getLast());
        return Stream.concat(besides(PLUMBING), besides(Set.of("cd"))).findFirst();
    }

    private Stream<Call> besides(Set<String> programs) {
        return calls.stream().filter(call -> !programs.contains(call.program()));
    }
}
