package dev.crib.feature.guard;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.crib.agent.Verdict;
import dev.crib.agent.Verdict.Level;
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
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks at what a push would do before it runs: overwrite the default branch, or publish a secret. */
record PushGuard(Environment environment, Config config) {
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final int MOST_NEW_FILES = 500;
    private static final String LOG = "log -p -U0 --format= --no-ext-diff --no-textconv --no-color --no-renames"
            + " --diff-filter=AM --src-prefix=a/ --dst-prefix=b/ --ignore-missing";
    private static final String UNSTAGED = "diff-files -p -U0 --diff-filter=M --";

    Stream<Verdict> check(List<Shell.Call> calls, Path folder) {
        BiFunction<Path, String, String> alias = (at, name) -> git(at).value("config", "--get", "alias." + name);
        return Push.in(calls, folder, environment.home(), alias).stream()
                .flatMap(push -> Stream.of(force(push), secrets(push)));
    }

    private Verdict force(Push push) {
        if (!push.rewrites()) return Verdict.NONE;
        Git git = git(push.folder());
        String declared = git.value("symbolic-ref", "--short", "refs/remotes/" + push.remote() + "/HEAD")
                .replaceFirst("^[^/]*/", "");
        String current = Stream.of("checkout", "switch")
                .flatMap(verb -> Push.operands(push.after(verb).orElse(List.of())).stream())
                .findFirst()
                .orElseGet(() -> git.value("branch", "--show-current"));
        for (String branch : declared.isEmpty() ? List.of("main", "master") : List.of(declared)) {
            if (push.rewrites(branch, current))
                return Verdict.of(
                        level(Setting.GUARD_FORCE_PUSH), "this push rewrites " + branch + ", the default branch.");
        }
        return Verdict.NONE;
    }

    private Verdict secrets(Push push) {
        Level action = level(Setting.GUARD_PUSH_SECRETS);
        if (action == Level.OFF || push.sources().isEmpty()) return Verdict.NONE;
        Git git = git(push.folder());
        var revisions = new ArrayList<>(push.sources());
        revisions.addAll(List.of("--not", "--remotes", "--"));
        Program.Result outgoing = run(git, LOG, revisions);
        Stream<String> leaking = Stream.concat(leaks(outgoing), uncommitted(push, git));
        String files = leaking.distinct().limit(5).collect(joining(", "));
        if (!files.isEmpty())
            return Verdict.of(action, "this push would publish what looks like a secret, in " + files + ".");
        return outgoing.timedOut()
                ? Verdict.of(Level.WARN, "this push was too large to check for secrets in time.")
                : Verdict.NONE;
    }

    /** In {@code git add . && git commit && git push}, the commit does not exist yet. */
    private static Stream<String> uncommitted(Push push, Git git) {
        Optional<List<String>> commit = push.after("commit");
        if (commit.isEmpty()) return Stream.empty();
        Stream<String> staged = leaks(run(git, "diff-index --cached -p -U0 --diff-filter=AM HEAD", List.of()));
        if (commit.get().stream().anyMatch(word -> word.matches("-[a-z]*a[a-z]*|--all")))
            staged = Stream.concat(staged, leaks(run(git, UNSTAGED, List.of())));
        if (push.after("add").isEmpty()) return staged;
        List<String> added = push.after("add").get();
        List<String> paths = Push.operands(added);
        staged = Stream.concat(staged, leaks(run(git, UNSTAGED, paths)));
        String ignoring = added.contains("-f") || added.contains("--force") ? "" : " --exclude-standard";
        Stream<String> untracked = run(git, "ls-files --others" + ignoring + " --", paths)
                .output()
                .lines()
                .limit(added.contains("-u") ? 0 : MOST_NEW_FILES)
                .filter(file -> SensitiveFiles.includes(file)
                        || holdsCredential(push.folder().resolve(file)));
        return Stream.concat(staged, untracked);
    }

    private static boolean holdsCredential(Path file) {
        return Io.size(file) < 1 << 20 && Redactor.holdsCredential(Io.text(file));
    }

    /** The files of a patch that are sensitive, or gain a credential. */
    private static Stream<String> leaks(Program.Result patch) {
        return Pattern.compile("(?m)^diff --git ")
                .splitAsStream(patch.output())
                .filter(not(String::isBlank))
                .filter(part -> SensitiveFiles.includes(fileOf(part)) || Redactor.holdsCredential(addedIn(part)))
                .map(part -> Text.line(fileOf(part), 120));
    }

    private static String fileOf(String patch) {
        return patch.lines().findFirst().orElse("").replaceFirst("^.* \"?b/", "");
    }

    private static String addedIn(String patch) {
        return patch.lines()
                .filter(line -> line.startsWith("+"))
                .map(line -> line.substring(1))
                .collect(joining("\n"));
    }

    /** Only {@code command} is split into words. */
    private static Program.Result run(Git git, String command, List<String> more) {
        return git.run(
                Stream.concat(Stream.of(command.split(" ")), more.stream()).toArray(String[]::new));
    }

    private Level level(Setting setting) {
        return Level.of(config.text(setting));
    }

    private Git git(Path folder) {
        return new Git(environment, folder, PATIENCE);
    }
}
