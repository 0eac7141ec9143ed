package dev.crib.feature.capture;

import static dev.crib.feature.capture.Remedy.code;

import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Shell.Call;
import java.util.List;
import java.util.Optional;

/**
 * Another program, or the same one through a runner, given the same thing to do.
 *
 * @param missing the complaint blames the program itself
 */
record ProgramSwap(Call before, Call after, boolean missing, boolean judged) {
    private static final int LONGEST_RUNNER = 5;

    /** After either of these, the same name may well be another program. */
    private static final String UNLESS_ACTIVATED = " without source . PATH=";

    Optional<Remedy> remedy() {
        List<String> old = Calls.fromProgram(before);
        List<String> now = Calls.fromProgram(after);
        String shared =
                before.arguments().stream().filter(now::contains).findFirst().orElse("");
        int oldEnd = shared.isEmpty() ? 1 : old.indexOf(shared);
        int nowEnd = shared.isEmpty() ? Math.max(1, now.indexOf(before.program()) + 1) : now.indexOf(shared);
        boolean wrapped = runs(after, before) || runs(before, after);
        boolean sameTask = task(old.subList(oldEnd, old.size())).equals(task(now.subList(nowEnd, now.size())));
        if (!(wrapped || isAkin() || (!shared.isEmpty() && couldStandIn()))
                || !(missing || sameTask)
                || Math.max(oldEnd, nowEnd) > LONGEST_RUNNER) return Optional.empty();
        // The first shared word is named too, where the change is not true of the program as a whole.
        int more = shared.isEmpty() || Calls.isText(shared) || (oldEnd == 1 && (missing || wrapped)) ? 0 : 1;
        String advice = "Use " + code(now.subList(0, nowEnd + more)) + " instead of "
                + code(old.subList(0, oldEnd + more)) + ".";
        List<String> added = now.subList(0, Math.max(1, nowEnd)).stream()
                .filter(word -> !old.contains(word))
                .toList();
        return Optional.of(new Remedy(advice, added, trigger(), "", Calls.typed(after)));
    }

    private String trigger() {
        if (missing) return before.path() + UNLESS_ACTIVATED;
        // A test runner is as wrong for any other tests.
        boolean anyTests = Calls.tests(before) && before.path().equals(before.program());
        return anyTests ? CommandShape.name(before) + UNLESS_ACTIVATED : Calls.job(before, UNLESS_ACTIVATED);
    }

    private boolean isAkin() {
        return after.program().contains(before.program()) || before.program().contains(after.program());
    }

    /** Showing, staging or checking a file is not running it, and one check is not another. */
    private boolean couldStandIn() {
        if (CommandShape.isPlumbing(before)) return missing;
        boolean otherJob = CommandShape.isPlumbing(after) || after.program().equals("git") || Calls.isChecker(after);
        return !otherJob && (missing || !(judged || Calls.isChecker(before)));
    }

    /** Once tests have failed, a flag may be what selects the others. */
    private List<String> task(List<String> words) {
        return words.stream().filter(word -> judged || !Calls.isFlag(word)).toList();
    }

    private static boolean runs(Call runner, Call call) {
        return !CommandShape.isPlumbing(runner)
                && runner.arguments().stream().limit(LONGEST_RUNNER).anyMatch(call.program()::equals);
    }
}
