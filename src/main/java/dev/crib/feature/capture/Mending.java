package dev.crib.feature.capture;

import static dev.crib.feature.capture.Remedy.code;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Failure;
import dev.crib.base.text.Shell.Call;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A failed command, and what has been done since. */
final class Mending {
    private static final int MOST_CALLS = 5;
    private static final int MOST_STEPS = 2;

    final Attempt failed;
    final Failure failure;
    private final Path root;
    private final List<Call> steps = new ArrayList<>();
    private boolean meddled;
    private boolean over;
    private int calls;

    Mending(Attempt failed, Failure failure, Path root) {
        this.failed = failed;
        this.failure = failure;
        this.root = root;
    }

    /** Counts a tool call, and says whether a fix can still come. */
    boolean outlasts(boolean edit) {
        meddled |= edit;
        return !isOver() && ++calls <= MOST_CALLS;
    }

    boolean isOver() {
        return over;
    }

    boolean recursIn(Attempt later) {
        return later.diagnosis()
                .failure()
                .filter(other -> other.signature().equals(failure.signature()))
                .isPresent();
    }

    /** What mended it, if this is the command that shows so. */
    Optional<Remedy> follow(Attempt later) {
        if (later.run().message().equals(failed.run().message())) return Optional.empty();
        over = recursIn(later);
        if (over || later.isLong() || failed.isLong()) return Optional.empty();
        List<Call> fresh = later.shape().calls().stream()
                .filter(call -> !holds(failed, call))
                .toList();
        Optional<Remedy> remedy =
                later.run().output().contains(failure.line()) ? Optional.empty() : reworded(later, fresh);
        if (remedy.isPresent()) {
            over = true;
            return remedy;
        }
        // A line is often taken up again at its last call, without an earlier one that only staged or checked.
        Call last = suspects().getLast();
        boolean again = later.worked()
                && holds(later, last)
                && !Calls.runsInput(last, later)
                && suspects().stream().allMatch(call -> holds(later, call) || !Calls.prepares(call, failed));
        boolean elsewhere = later.worked()
                && !later.folder().equals(failed.folder())
                && later.shape().calls().stream().anyMatch(call -> hasBlamedWords(call) && !Calls.meddles(call));
        over = again || elsewhere;
        // What comes after the failed call on its line cannot have mended it, but may hide that it failed.
        List<Call> earlier = later.shape().calls().stream()
                .takeWhile(call -> !isSame(last, call))
                .filter(fresh::contains)
                .toList();
        meddled |= earlier.stream().anyMatch(Calls::meddles) || later.command().contains("||");
        if (later.worked())
            earlier.stream().filter(call -> Calls.prepares(call, later)).forEach(steps::add);
        if (!over || meddled || failed.diagnosis().broken()) return Optional.empty();
        return later.folder().flatMap(to -> moved(later, to)).or(() -> again ? prepared() : Optional.empty());
    }

    private boolean hasBlamedWords(Call call) {
        return !failure.blamed().isEmpty()
                && CommandShape.isWork(call)
                && CommandShape.name(call).equals(CommandShape.name(failure.call()))
                && call.values().containsAll(failure.blamed());
    }

    /** The calls that may have failed. */
    private List<Call> suspects() {
        List<Call> work = failed.shape().work();
        boolean known = !failure.blamed().isEmpty() && !failure.call().program().equals("cd");
        return known || work.isEmpty() ? List.of(failure.call()) : work;
    }

    private Optional<Remedy> reworded(Attempt later, List<Call> fresh) {
        boolean judged = failed.diagnosis().judged();
        // A call that gets as far as red tests has got past a mistake in its words.
        boolean ran = later.worked() || (later.diagnosis().judged() && !judged);
        if (!ran) return Optional.empty();
        for (Call after : later.shape().calls()) {
            if (fresh.stream().anyMatch(other -> !other.equals(after) && Calls.meddles(other))) continue;
            for (Call before : failed.shape().calls()) {
                Optional<Remedy> quoting = Quoting.between(failure, before, after);
                if (quoting.isPresent()) return quoting;
                if (!suspects().contains(before) || !fresh.contains(after) || holds(later, before)) continue;
                var change = new Rewording(failure, judged, before, after);
                boolean alone = !meddled
                        && steps.isEmpty()
                        && later.folder().equals(failed.folder())
                        && suspects().stream().allMatch(other -> other.equals(before) || holds(later, other));
                Optional<Remedy> remedy = change.isBlamed() || alone ? change.remedy() : Optional.empty();
                if (remedy.isPresent()) return remedy;
            }
        }
        return Optional.empty();
    }

    /** The same call in another folder. Other code passing its tests there shows nothing. */
    private Optional<Remedy> moved(Attempt later, Path to) {
        Path from = failed.folder().orElse(to);
        if (!to.startsWith(root) || failed.diagnosis().judged()) return Optional.empty();
        if (failure.call().program().equals("cd") && !later.cd().equals(failed.cd()))
            return advise("The shell stays where the last command left it, so give cd an absolute path.", "");
        // A file that is not found there could have been any file.
        boolean anyFile = failure.blamed().stream()
                .anyMatch(
                        word -> word.contains(".") && failure.call().arguments().contains(word));
        return advise("Run it in " + describe(to) + ", not in " + describe(from) + ".", anyFile ? Failure.ANY_WORD : "")
                .filter(_ -> !to.equals(from));
    }

    private String describe(Path folder) {
        if (folder.equals(root)) return "the project's root";
        return folder.startsWith(root) ? code(root.relativize(folder).toString()) : "a folder outside it";
    }

    private static Optional<Remedy> advise(String advice, String cause) {
        return Optional.of(new Remedy(advice, List.of(), "", cause, ""));
    }

    /** The same call, after something that was run in between. */
    private Optional<Remedy> prepared() {
        List<Call> taken = steps.stream().distinct().toList();
        if (failed.diagnosis().judged()
                && taken.stream().anyMatch(call -> call.program().equals("cd"))) return Optional.empty();
        if (taken.isEmpty() || taken.size() > MOST_STEPS) return Optional.empty();
        String commands = taken.stream().map(Calls::typed).collect(joining(" && "));
        List<String> added = taken.stream()
                .flatMap(call -> call.values().stream())
                .filter(not(failure.call().values()::contains))
                .toList();
        return Optional.of(new Remedy("Run " + code(commands) + " first.", added, "", "", commands));
    }

    private boolean holds(Attempt attempt, Call call) {
        return attempt.shape().calls().stream().anyMatch(other -> isSame(call, other));
    }

    private boolean isSame(Call one, Call other) {
        return one.path().equals(other.path()) && new Rewording(failure, false, one, other).isSame();
    }
}
