package dev.crib.feature.guard;

import static java.util.Comparator.comparing;

import dev.crib.agent.Action;
import dev.crib.agent.Verdict;
import dev.crib.agent.Verdict.Level;
import dev.crib.base.system.Config;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Log;
import dev.crib.base.system.Problems;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Globs;
import dev.crib.base.text.SensitiveFiles;
import dev.crib.base.text.Shell;
import dev.crib.base.text.Shell.Call;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Scope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs every guard on a call, and gives the strictest answer. A guard that fails is reported, and the rest still run.
 */
public record Guards(Environment environment, Layout layout, Config config, RuleGuards rules, Problems problems) {
    public Verdict check(Action action, Path folder, Supplier<Scope> project, boolean attended) {
        List<Call> calls = Shell.calls(action.command());
        var written = new ArrayList<>(action.editedFiles());
        calls.stream().flatMap(Guards::targets).forEach(written::add);
        written.removeIf(String::isEmpty);
        List<Supplier<Stream<Verdict>>> guards = List.of(
                () -> Stream.of(SelfGuard.check(calls, written, folder, environment, layout)),
                () -> written.stream().filter(this::isSensitive).map(file -> sensitive(file, attended)),
                () -> new PushGuard(environment, config).check(calls, folder),
                () -> rules.check(action, calls, project));
        var verdicts = new ArrayList<Verdict>();
        for (var guard : guards) {
            try {
                guard.get().forEach(verdicts::add);
            } catch (RuntimeException e) {
                new Log(layout).failure("guard", e);
                problems.report("guard", "A guard could not run: " + CribException.describe(e));
            }
        }
        return verdicts.stream().max(comparing(Verdict::level)).orElse(Verdict.NONE);
    }

    private boolean isSensitive(String file) {
        return SensitiveFiles.includes(file)
                || Globs.anyMatchAnywhere(config.list(Setting.GUARD_SENSITIVE_PATHS), file);
    }

    /** With nobody there to answer, asking would only be a refusal. */
    private Verdict sensitive(String file, boolean attended) {
        Level level = Level.of(config.text(Setting.GUARD_SENSITIVE_FILES));
        return Verdict.of(
                level == Level.ASK && !attended ? Level.WARN : level,
                Text.line(file, 200) + " usually holds secrets. Keep it out of commits and output.");
    }

    /** The files that a shell call plainly writes. */
    private static Stream<String> targets(Call call) {
        List<String> operands = Push.operands(call.arguments());
        boolean inPlace = call.arguments().stream().anyMatch(word -> word.startsWith("-i"));
        Stream<String> named =
                switch (call.program()) {
                    case "tee", "rm", "truncate" -> operands.stream();
                    case "cp", "mv" -> operands.reversed().stream().limit(1);
                    case "sed" -> inPlace ? operands.stream().skip(1) : Stream.empty();
                    default -> Stream.empty();
                };
        return Stream.concat(call.writes().stream(), named);
    }
}
