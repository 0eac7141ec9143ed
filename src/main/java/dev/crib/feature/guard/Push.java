package dev.crib.feature.guard;

import dev.crib.base.text.Shell.Call;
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
record Push(Path folder, String remote, List<String> refspecs, boolean forced, boolean everything, List<Call> earlier) {
    private static final Set<String> GIT_OPTIONS_WITH_VALUE =
            Set.of("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env");
    private static final Set<String> PUSH_OPTIONS_WITH_VALUE =
            Set.of("-o", "--push-option", "--repo", "--receive-pack", "--exec");
    private static final Set<String> NEVER_ALIASES = Text.wordSet("""
            status diff log show add commit checkout switch branch fetch pull merge rebase reset restore stash tag rev-parse remote config grep blame ls-files
            worktree clone init rm mv cherry-pick revert clean describe ls-tree cat-file rev-list merge-base reflog apply bisect submodule
            """);

    /** {@code alias} gives what a git alias in a folder stands for, or "". */
    static List<Push> in(List<Call> calls, Path start, Path home, BiFunction<Path, String, String> alias) {
        var pushes = new ArrayList<Push>();
        Path folder = start;
        for (int i = 0; i < calls.size(); i++) {
            Call call = calls.get(i);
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
            boolean builtIn = subcommand.equals("push") || NEVER_ALIASES.contains(subcommand);
            String meant =
                    builtIn ? subcommand : alias.apply(repository, subcommand).replaceFirst("^!git ", "");
            List.of(meant.split("\\s+")).reversed().forEach(words::addFirst);
            if (words.removeFirst().equals("push"))
                parse(repository, words, calls.subList(0, i)).ifPresent(pushes::add);
        }
        return pushes;
    }

    private static Optional<Push> parse(Path folder, Iterable<String> words, List<Call> earlier) {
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
        String remote = operands.isEmpty() ? "origin" : operands.removeFirst();
        if (deletes) operands.replaceAll(ref -> ":" + ref);
        boolean forced =
                Stream.of("-f", "--force", "--force-with-lease", "--mirror").anyMatch(flags::contains);
        boolean everything = Stream.of("--all", "--branches", "--mirror").anyMatch(flags::contains);
        return Optional.of(new Push(folder, remote, operands, forced, everything, earlier));
    }

    /** The words that are not options. */
    static List<String> operands(List<String> words) {
        return words.stream().filter(word -> !word.startsWith("-")).toList();
    }

    /** Whether it overwrites or deletes any branch. */
    boolean rewrites() {
        return forced || refspecs.stream().anyMatch(this::overwrites);
    }

    private boolean overwrites(String refspec) {
        return forced || refspec.startsWith("+") || refspec.startsWith(":");
    }

    /** Whether it overwrites or deletes that branch of the remote, when {@code current} is checked out. */
    boolean rewrites(String branch, String current) {
        if (refspecs.isEmpty()) return forced && (everything || current.equals(branch));
        return refspecs.stream().filter(this::overwrites).anyMatch(refspec -> {
            String target = refspec.substring(refspec.indexOf(':') + 1).replaceFirst("^\\+?(refs/)?(heads/)?", "");
            boolean isCurrent = target.equals("HEAD") || target.equals("@") || target.contains("$");
            return target.equals(branch) || target.equals("*") || (isCurrent && current.equals(branch));
        });
    }

    /** The revisions that it sends. */
    List<String> sources() {
        if (everything) return List.of("--branches");
        if (refspecs.isEmpty()) return List.of("HEAD");
        return refspecs.stream()
                .map(refspec -> refspec.replaceFirst("^\\+", "").replaceFirst(":.*", ""))
                .map(source -> source.contains("$") ? "HEAD" : source)
                .filter(source -> !source.isEmpty())
                .toList();
    }

    /** The words that follow a git subcommand earlier in the same command line, if it is there. */
    Optional<List<String>> after(String subcommand) {
        List<List<String>> calls = earlier.stream()
                .filter(call -> call.program().equals("git") && call.arguments().contains(subcommand))
                .map(Call::arguments)
                .toList();
        Stream<String> following =
                calls.stream().flatMap(words -> words.stream().skip(words.indexOf(subcommand) + 1));
        return calls.isEmpty() ? Optional.empty() : Optional.of(following.toList());
    }

    private static Path resolve(Path folder, String path, Path home) {
        if (path.contains("$")) return folder;
        String expanded = path.replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(home.toString()));
        return folder.resolve(expanded).normalize();
    }
}
