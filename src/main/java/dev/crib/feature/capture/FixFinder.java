package dev.crib.feature.capture;

import dev.crib.agent.Action;
import dev.crib.agent.Step;
import dev.crib.agent.Step.ToolRun;
import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Diagnosis;
import dev.crib.base.text.Failure;
import dev.crib.base.text.Failure.Cause;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows a session's tool calls, and pairs each failure worth keeping with what mended it. */
final class FixFinder {
    private static final int CALLS_FOR_A_COMMAND = 5;
    private static final int CALLS_FOR_AN_EDIT = 40;
    private static final double ALIKE = 0.4;
    private static final Pattern CHECK = Pattern.compile("lint|clippy|ruff|flake8|rubocop|check|vet|verify");

    /** A failure as it was met. {@code persisted} if it was still there after an attempt to mend it. */
    record Sighting(Failure failure, Step.Stamp stamp, boolean persisted) {}

    private static final class Open {
        final Failure failure;
        final ToolRun run;
        final CommandShape shape;
        final List<Action.Edit> edits = new ArrayList<>();
        final List<String> preparations = new ArrayList<>();
        boolean edited;
        int calls;

        Open(Failure failure, ToolRun run, CommandShape shape) {
            this.failure = failure;
            this.run = run;
            this.shape = shape;
        }

        boolean isLint() {
            return failure.cause() == Cause.LINT;
        }

        /** The same kind of failure, in the same file. */
        boolean isLike(Failure other) {
            return failure.signature().equals(other.signature())
                    && failure.file().equals(other.file());
        }

        boolean is(Failure other) {
            return isLike(other) && failure.culprit().equals(other.culprit());
        }
    }

    final List<Lesson> lessons = new ArrayList<>();
    final List<Sighting> sightings = new ArrayList<>();
    private final List<Open> open = new ArrayList<>();

    /** Where the earliest failure that may yet be mended starts. */
    Optional<Long> unresolvedFrom() {
        return open.stream().map(each -> each.run.issued()).min(Long::compare);
    }

    /** Returns what the call's output shows. */
    Diagnosis accept(ToolRun run) {
        Diagnosis diagnosis = Diagnosis.of(run.action().command(), run.output(), run.failed());
        open.removeIf(each -> ++each.calls > (each.isLint() ? CALLS_FOR_AN_EDIT : CALLS_FOR_A_COMMAND));
        if (run.action() instanceof Action.Edited && !run.failed()) {
            for (Open each : open) {
                each.edited = true;
                each.edits.addAll(run.action().edits());
            }
        }
        if (run.action().command().isEmpty()
                || (open.isEmpty() && diagnosis.lessons().isEmpty())) return diagnosis;
        CommandShape shape = CommandShape.of(run.action().command());
        for (Failure failure : diagnosis.lessons()) {
            boolean persisted =
                    open.stream().anyMatch(each -> each.is(failure) && (each.edited || !each.shape.equals(shape)));
            sightings.add(new Sighting(failure, run.stamp(), persisted));
        }
        List<Open> settled = open.stream()
                .filter(each -> !each.run.message().equals(run.message()))
                .filter(each -> each.isLint()
                        ? settlesLint(each, shape, diagnosis)
                        : settlesCommand(each, run, shape, diagnosis))
                .toList();
        open.removeAll(settled);
        diagnosis.lessons().stream().limit(50).forEach(failure -> open.add(new Open(failure, run, shape)));
        return diagnosis;
    }

    private boolean settlesLint(Open earlier, CommandShape shape, Diagnosis diagnosis) {
        List<String> checks =
                earlier.shape.names().stream().filter(CHECK.asPredicate()).toList();
        boolean rerun = checks.isEmpty()
                ? shape.names().containsAll(earlier.shape.names())
                : shape.names().stream().anyMatch(checks::contains);
        if (!rerun
                || diagnosis.broken()
                || (diagnosis.failed() && diagnosis.lessons().isEmpty() && !shape.equals(earlier.shape))) return false;
        boolean remains = diagnosis.lessons().stream()
                .anyMatch(found -> earlier.is(found) || (earlier.isLike(found) && isAlone(earlier)));
        var fix = new LintFix(earlier.failure, earlier.run.stamp(), brief(earlier.run));
        if (!remains) fix.among(earlier.edits).ifPresent(lessons::add);
        return true;
    }

    /**
     * With no other finding of its kind in the file, one that is there afterwards is the same one, moved or reworded.
     */
    private boolean isAlone(Open finding) {
        return open.stream().noneMatch(other -> !other.equals(finding) && other.isLike(finding.failure));
    }

    private boolean settlesCommand(Open earlier, ToolRun run, CommandShape shape, Diagnosis diagnosis) {
        if (diagnosis.lessons().stream().anyMatch(earlier::is)) return true;
        if (diagnosis.failed()) return false;
        if (shape.words().equals(earlier.shape.words()) && !hasNewSetting(earlier.run, run)) {
            // The same command works now, so the cure is whatever ran in between.
            if (!earlier.edited && earlier.preparations.size() == 1)
                learn(earlier, "It worked after this:", earlier.preparations.getFirst());
            return true;
        }
        String culprit = earlier.failure.culprit();
        boolean dropsCulprit = culprit.isEmpty() || !shape.words().contains(culprit);
        if (!earlier.edited && dropsCulprit && isRetry(earlier, shape)) {
            learn(earlier, "This worked instead:", brief(run));
            return true;
        }
        if (!shape.work().isEmpty()) earlier.preparations.add(brief(run));
        return false;
    }

    /** Much the same words, for the same job: asking for help or a version is not a retry. */
    private static boolean isRetry(Open earlier, CommandShape shape) {
        Set<String> before = earlier.shape.words();
        Set<String> after = shape.words();
        long shared = before.stream().filter(after::contains).count();
        boolean sameProgram = shape.calls().stream()
                .anyMatch(call -> earlier.shape.main().orElseThrow().program().equals(call.program()));
        boolean asksOrInstalls = Stream.of("--help", "-h", "--version", "which", "install", "add")
                .anyMatch(word -> after.contains(word) && !before.contains(word));
        double overlap = (double) shared / (before.size() + after.size() - shared);
        boolean otherProgram = earlier.failure.cause() == Cause.ENVIRONMENT && shared >= Math.max(1, before.size() - 1);
        // Another number or id mends one call, and teaches nothing.
        boolean renumbers = !before.equals(after)
                && Stream.concat(before.stream(), after.stream())
                        .filter(word -> !before.contains(word) || !after.contains(word))
                        .allMatch(word -> word.matches("[0-9a-f]{6,}"));
        return !asksOrInstalls && !renumbers && ((sameProgram && overlap >= ALIKE) || otherProgram);
    }

    private static boolean hasNewSetting(ToolRun earlier, ToolRun run) {
        return run.action().command().matches("(?s)(\\w+=|sudo ).*")
                && !run.action().command().equals(earlier.action().command());
    }

    private void learn(Open earlier, String how, String command) {
        String remedy = how + "\n\n" + Lesson.fenced("sh", command);
        lessons.add(new Lesson(earlier.failure, earlier.run.stamp(), brief(earlier.run), remedy, true));
    }

    private static String brief(ToolRun run) {
        return Text.line(Redactor.redact(run.action().command()).replaceFirst("^cd \\S+ && ", ""), 240);
    }
}
