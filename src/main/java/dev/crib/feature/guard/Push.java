package dev.crib.feature.guard;

import dev.crib.base.text.Shell;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** A {@code git push} in a command line, however it is spelled. */
record Push(
        Path folder,
        String remote,
        List<String> refspecs,
        boolean forced,
        boolean everything,
        List<Shell.Call> earlier) {
    private static final Set<String> GIT_OPTIONS_WITH_VALUE =
            Set.of("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env");
    private static final Set<String> PUSH_OPTIONS_WITH_VALUE =
            Set.of("-o", "--push-option", "--repo", "--receive-pack", "--exec");
    private static final Set<String> NEVER_ALIASES = Text.wordSet("""
            status diff log show add commit checkout switch branch fetch pull merge rebase reset restore stash tag rev-parse remote config grep blame ls-files
            worktree clone init rm mv cherry-pick revert clean describe ls-tree cat-file rev-list merge-base reflog apply bisect submodule
            """);

    /** {@code alias} gives what a git alias in a folder stands for, or "". */
    static List<Push> in(List<Shell.Call> calls, Path start, Path home, BiFunction<Path, String, String> alias) {
        var pushes = new ArrayList<Push>();
        Path folder = start;
        for (int i = 0; i < calls.size(); i++) {
            Shell.Call call = calls.get(i);
            if (call.program().equals("cd") && !call.arguments().isEmpty())
                folder = resolve(folder, call.arguments().getLast(), home);
            if (!call.program().equals("git")) continue;
            var words = new ArrayDeque<>(call.arguments());
            Path repository = folder;
            while (!words.isEmpty() && words.getFirst().startsWith("-")) {
                String option = words.removeFirst();
                String value = GIT_OPTIONS_WITH_VALUE.contains(option) && !words.isEmpty()
                        ? words.removeFirst()
                        : option.replaceFirst("^[^=]*=?", "");
                if (option.equals("-C") || option.startsWith("--git-dir"))
                    repository = resolve(repository, value, home);
            }
            String subcommand = words.isEmpty() ? "status" : words.removeFirst();
            List<String> expanded = subcommand.equals("push") || NEVER_ALIASES.contains(subcommand)
                    ? List.of(subcommand)
                    : List.of(alias.apply(repository, subcommand)
                            .replaceFirst("^!git ", "")
                            .split("\\s+"));
            if (expanded.getFirst().equals("push"))
                parse(
                                repository,
                                Stream.concat(expanded.stream().skip(1), words.stream())
                                        .toList(),
                                calls.subList(0, i))
                        .ifPresent(pushes::add);
        }
        return pushes;
    }

    private static Optional<Push> parse(Path folder, List<String> words, List<Shell.Call> earlier) {
        var flags = new HashSet<String>();
        var operands = new ArrayList<String>();
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (PUSH_OPTIONS_WITH_VALUE.contains(word) && rest.hasNext()) rest.next();
            else if (word.startsWith("--")) flags.add(word.replaceFirst("=.*", ""));
            else if (word.startsWith("-")) word.chars().skip(1).forEach(letter -> flags.add("-" + (char) letter));
            else operands.add(word);
        }
        if (Stream.of("-n", "--dry-run", "-h", "--help").anyMatch(flags::contains)) return Optional.empty();
        boolean deletes = flags.contains("-d") || flags.contains("--delete");
        List<String> refspecs =
                operands.stream().skip(1).map(ref -> deletes ? ":" + ref : ref).toList();
        return Optional.of(new Push(
                folder,
                operands.isEmpty() ? "origin" : operands.getFirst(),
                refspecs,
                Stream.of("-f", "--force", "--force-with-lease", "--mirror").anyMatch(flags::contains),
                Stream.of("--all", "--branches", "--mirror").anyMatch(flags::contains),
                earlier));
    }

    /** Whether it overwrites or deletes that branch of the remote, when {@code current} is checked out. */
    boolean rewrites(String branch, String current) {
        if (refspecs.isEmpty()) return forced && (everything || current.equals(branch));
        return refspecs.stream().anyMatch(refspec -> {
            String target = refspec.substring(refspec.indexOf(':') + 1).replaceFirst("^\\+?(refs/)?(heads/)?", "");
            boolean hits = target.equals(branch)
                    || target.equals("*")
                    || ((target.equals("HEAD") || target.equals("@") || target.contains("$"))
                            && current.equals(branch));
            return hits && (forced || refspec.startsWith("+") || refspec.startsWith(":"));
        });
    }

    /** The revisions that it sends. */
    List<String> sources() {
        if (everything) return List.of("--branches");
        return refspecs.isEmpty()
                ? List.of("HEAD")
                : refspecs.stream()
                        .map(refspec -> refspec.replaceFirst("^\\+", "").replaceFirst(":.*", ""))
                        .map(source -> source.contains("$") ? "HEAD" : source)
                        .filter(source -> !source.isEmpty())
                        .toList();
    }

    /** The words that follow a git subcommand earlier in the same command line, if it is there. */
    Optional<List<String>> after(String subcommand) {
        List<Shell.Call> calls = earlier.stream()
                .filter(call -> call.program().equals("git") && call.arguments().contains(subcommand))
                .toList();
        return calls.isEmpty()
                ? Optional.empty()
                : Optional.of(calls.stream()
                        .flatMap(call ->
                                call.arguments().stream().skip(call.arguments().indexOf(subcommand) + 1))
                        .toList());
    }

    private static Path resolve(Path folder, String path, Path home) {
        return path.contains("$")
                ? folder
                : folder.resolve(path.replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(home.toString())))
                        .normalize();
    }
}
