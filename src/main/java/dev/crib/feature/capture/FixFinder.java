package dev.crib.feature.capture;

import dev.crib.agent.Step;
import dev.crib.agent.Step.ToolRun;
import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Diagnosis;
import dev.crib.base.text.Shell.Call;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Follows a session's tool calls, and pairs each failure with what mended it. */
final class FixFinder {
    /** A failure as it was met. {@code persisted} if it was still there after an attempt to mend it. */
    record Sighting(Diagnosis diagnosis, Step.Stamp stamp, boolean persisted) {}

    final List<Lesson> lessons = new ArrayList<>();
    final List<Sighting> sightings = new ArrayList<>();
    final LintWatch lint = new LintWatch();

    /** The command lines of which every call is known to have worked. */
    final List<List<Call>> successes = new ArrayList<>();

    private final Path root;
    private final List<Mending> open = new ArrayList<>();

    FixFinder(Path root) {
        this.root = root;
    }

    /** Where the earliest failure that may yet be mended starts. */
    Optional<Long> unresolvedFrom() {
        return Stream.concat(open.stream().map(each -> each.failed), lint.unresolved())
                .map(attempt -> attempt.run().issued())
                .min(Long::compare);
    }

    /** Returns what the call's output shows. */
    Diagnosis accept(ToolRun run) {
        String command = run.action().command();
        List<String> edited = run.failed() ? List.of() : run.action().editedFiles();
        open.removeIf(each -> !each.outlasts(!edited.isEmpty()));
        lint.count(edited);
        CommandShape shape = CommandShape.of(command);
        Diagnosis diagnosis = Diagnosis.of(shape, run.output(), run.failed());
        if (!command.isEmpty()) follow(new Attempt(run, shape, diagnosis));
        return diagnosis;
    }

    private void follow(Attempt attempt) {
        Diagnosis diagnosis = attempt.diagnosis();
        boolean persisted = open.stream()
                .anyMatch(each -> each.recursIn(attempt) && !each.failed.shape().equals(attempt.shape()));
        if (diagnosis.failure().isPresent() || !diagnosis.lint().isEmpty())
            sightings.add(new Sighting(diagnosis, attempt.run().stamp(), persisted));
        if (attempt.surelyWorked() && !diagnosis.failed())
            successes.add(attempt.shape().calls().stream()
                    .filter(call -> !Calls.looks(call.values()))
                    .toList());
        for (Mending each : open)
            each.follow(attempt)
                    .ifPresent(remedy -> lessons.add(
                            new Lesson(each.failure, each.failed.run().stamp(), remedy)));
        open.removeIf(Mending::isOver);
        diagnosis.failure().ifPresent(failure -> open.add(new Mending(attempt, failure, root)));
        lint.follow(attempt);
    }
}
