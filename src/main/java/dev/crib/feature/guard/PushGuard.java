package dev.crib.feature.guard;

import static java.util.stream.Collectors.joining;

import dev.crib.agent.Verdict;
import dev.crib.base.git.Git;
import dev.crib.base.system.Config;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.system.Program;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.SensitiveFiles;
import dev.crib.base.text.Shell;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks at what a push would do before it runs: overwrite the default branch, or publish a secret. */
final class PushGuard {
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final int MOST_NEW_FILES = 500;

    private final Environment environment;
    private final Config config;

    PushGuard(Environment environment, Config config) {
        this.environment = environment;
        this.config = config;
    }

    Stream<Verdict> check(List<Shell.Call> calls, Path folder) {
        return Push.in(
                        calls,
                        folder,
                        environment.home(),
                        (at, name) -> git(at).value("config", "--get", "alias." + name))
                .stream()
                .flatMap(push -> Stream.of(force(push), secrets(push)));
    }

    private Verdict force(Push push) {
        if (!push.forced()
                && push.refspecs().stream().noneMatch(refspec -> refspec.startsWith("+") || refspec.startsWith(":")))
            return Verdict.NONE;
        Git git = git(push.folder());
        String declared = git.value("symbolic-ref", "--short", "refs/remotes/" + push.remote() + "/HEAD")
                .replaceFirst("^[^/]*/", "");
        String current = Stream.of("checkout", "switch")
                .flatMap(verb -> push.after(verb).stream())
                .flatMap(List::stream)
                .filter(word -> !word.startsWith("-"))
                .findFirst()
                .orElseGet(() -> git.value("branch", "--show-current"));
        return (declared.isEmpty() ? Stream.of("main", "master") : Stream.of(declared))
                .filter(branch -> push.rewrites(branch, current))
                .findFirst()
                .map(branch -> Verdict.of(
                        Verdict.Level.of(config.text(Setting.GUARD_FORCE_PUSH)),
                        "this push rewrites " + branch + ", the default branch."))
                .orElse(Verdict.NONE);
    }

    private Verdict secrets(Push push) {
        Verdict.Level action = Verdict.Level.of(config.text(Setting.GUARD_PUSH_SECRETS));
        if (action == Verdict.Level.OFF || push.sources().isEmpty()) return Verdict.NONE;
        Git git = git(push.folder());
        var log = new ArrayList<>(List.of(
                "log",
                "-p",
                "-U0",
                "--format=",
                "--no-ext-diff",
                "--no-textconv",
                "--no-color",
                "--no-renames",
                "--diff-filter=AM",
                "--src-prefix=a/",
                "--dst-prefix=b/",
                "--ignore-missing"));
        log.addAll(push.sources());
        log.addAll(List.of("--not", "--remotes", "--"));
        Program.Result outgoing = git.run(log.toArray(String[]::new));
        List<String> files = Stream.concat(leaks(outgoing.output()), uncommitted(push, git))
                .distinct()
                .limit(5)
                .toList();
        if (!files.isEmpty())
            return Verdict.of(
                    action, "this push would publish what looks like a secret, in " + String.join(", ", files) + ".");
        return outgoing.timedOut()
                ? Verdict.of(Verdict.Level.WARN, "this push was too large to check for secrets in time.")
                : Verdict.NONE;
    }

    /** In {@code git add . && git commit && git push}, the commit does not exist yet. */
    private static Stream<String> uncommitted(Push push, Git git) {
        Optional<List<String>> commit = push.after("commit");
        if (commit.isEmpty()) return Stream.empty();
        Stream<String> staged = leaks(git.run("diff-index", "--cached", "-p", "-U0", "--diff-filter=AM", "HEAD")
                .output());
        if (commit.get().stream().anyMatch(word -> word.matches("-[a-z]*a[a-z]*|--all")))
            staged = Stream.concat(
                    staged,
                    leaks(git.run("diff-files", "-p", "-U0", "--diff-filter=M").output()));
        if (push.after("add").isEmpty()) return staged;
        List<String> added = push.after("add").get();
        List<String> paths =
                added.stream().filter(word -> !word.startsWith("-")).toList();
        String ignoring = added.contains("-f") || added.contains("--force") ? "--others" : "--exclude-standard";
        Stream<String> changed = leaks(
                git.run(Stream.concat(Stream.of("diff-files", "-p", "-U0", "--diff-filter=M", "--"), paths.stream())
                                .toArray(String[]::new))
                        .output());
        Stream<String> untracked = git.run(
                        Stream.concat(Stream.of("ls-files", "--others", ignoring, "--"), paths.stream())
                                .toArray(String[]::new))
                .output()
                .lines()
                .limit(added.contains("-u") ? 0 : MOST_NEW_FILES)
                .filter(file -> SensitiveFiles.includes(file)
                        || (Io.size(push.folder().resolve(file)) < 1 << 20
                                && Redactor.holdsCredential(
                                        Io.text(push.folder().resolve(file)))));
        return Stream.of(staged, changed, untracked).flatMap(Function.identity());
    }

    /** The files of a patch that are sensitive, or gain a credential. */
    private static Stream<String> leaks(String patch) {
        return Pattern.compile("(?m)^diff --git ")
                .splitAsStream(patch)
                .filter(part -> !part.isBlank())
                .flatMap(part -> {
                    String file = part.lines().findFirst().orElse("").replaceFirst("^.* \"?b/", "");
                    boolean leaks = SensitiveFiles.includes(file)
                            || Redactor.holdsCredential(part.lines()
                                    .filter(line -> line.startsWith("+"))
                                    .map(line -> line.substring(1))
                                    .collect(joining("\n")));
                    return leaks ? Stream.of(Text.line(file, 120)) : Stream.empty();
                });
    }

    private Git git(Path folder) {
        return new Git(environment, folder, PATIENCE);
    }
}
