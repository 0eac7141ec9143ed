package dev.crib.feature.capture;

import static dev.crib.feature.capture.Calls.isFlag;
import static dev.crib.feature.capture.Calls.isText;
import static dev.crib.feature.capture.Remedy.code;
import static java.util.function.Predicate.not;

import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Failure;
import dev.crib.base.text.Harm;
import dev.crib.base.text.Shell;
import dev.crib.base.text.Shell.Call;
import dev.crib.base.text.Text;
import dev.crib.base.text.Trigger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares a call that failed with one that worked, and says what changed if that is a small fix of the same job. */
final class Rewording {
    private static final int MOST_WORDS = 3;
    private static final Set<String> INCIDENTAL =
            Text.wordSet("-v -vv -vvv --verbose -q --quiet --silent --debug --nocapture env time do then");
    private static final Pattern SELECTS_TESTS = Pattern.compile(
            "(?i)^-(?:[gmptux]|run|short)(?:=|$)|^-.*(?:grep|filter|only|name|pattern|test=|tests?$|last|changed|update|shard|lib$|lf$)|^[^-].*(?:test|spec)");
    private static final Pattern PACES_TESTS =
            Pattern.compile("(?i)thread|job|worker|parallel|concurren|serial|inband|timeout|^--$|^\\d+$");
    private static final Pattern ABOUT_ARGUMENTS = Pattern.compile("(?i)\\barg(?:s|ument\\w*)?\\b|operand");
    private static final Pattern ONE_OFF = Pattern.compile("(?s)[\\d.]+|[0-9a-f]{7,}|[^/]*\\.\\w+|.*\\s.*");

    private final Failure failure;
    private final boolean judged;
    private final Call before;
    private final Call after;
    private final String name;
    private final List<String> removed;
    private final List<String> added;
    private final List<String> culprits;

    /** {@code judged} if the tool ran and found fault with the code, so that asking less of it would pass too. */
    Rewording(Failure failure, boolean judged, Call before, Call after) {
        this.failure = failure;
        this.judged = judged;
        this.before = before;
        this.after = after;
        name = CommandShape.name(before);
        removed = only(before, after);
        added = only(after, before);
        culprits = judged
                ? List.of()
                : removed.stream().filter(failure.blamed()::contains).toList();
    }

    private List<String> only(Call one, Call other) {
        List<String> others = other.values();
        return one.values().stream()
                .filter(word -> !others.contains(word))
                .filter(word -> !INCIDENTAL.contains(word) || failure.blamed().contains(word))
                .toList();
    }

    boolean isSame() {
        return removed.isEmpty() && added.isEmpty();
    }

    /** Whether the complaint names what was changed, which then explains it whatever else has happened. */
    boolean isBlamed() {
        return !culprits.isEmpty();
    }

    Optional<Remedy> remedy() {
        boolean looks = Calls.looks(added) && !Calls.looks(removed) && CommandShape.isWork(before);
        if (isSame() || looks || harms()) return Optional.empty();
        if (!before.path().equals(after.path()))
            return new ProgramSwap(before, after, culprits.contains(before.path()), judged).remedy();
        // A search that finds nothing fails too, and other flags then only ask another question.
        if (CommandShape.isPlumbing(before) && !failure.line().startsWith(before.program() + ":"))
            return Optional.empty();
        if (!isBlamed()) return path().or(this::insertion).or(this::settings).or(this::surplus);
        String culprit = culprits.getFirst();
        if (!before.arguments().contains(culprit)) return replace(List.of(culprit), List.of(), culprit, "");
        if (isFlag(culprit)) return flag(culprit);
        return culprit.contains("/") ? path().or(this::surplus) : operand(culprit);
    }

    private boolean harms() {
        List<String> words = before.values();
        boolean movesElsewhere = IntStream.range(1, words.size())
                .filter(i -> removed.contains(words.get(i)))
                .mapToObj(i -> words.get(i - 1))
                .anyMatch(flag -> isFlag(flag) && Harm.choosesPlace(flag));
        return movesElsewhere
                || Harm.isIn(added.stream().filter(not(Calls::isText)).toList())
                || Harm.isInDropping(removed, added);
    }

    private Optional<Remedy> flag(String culprit) {
        String first = before.arguments().getFirst();
        boolean sameJob = isFlag(first) || after.arguments().contains(first);
        List<String> instead = flagsWithValues();
        if (!sameJob || instead.size() > MOST_WORDS) return Optional.empty();
        String bare = culprit.split("=", 2)[0];
        // The same flag may be right on the other side of a --.
        boolean passedOn = before.arguments()
                .subList(0, before.arguments().indexOf(culprit))
                .contains("--");
        String wrong = (passedOn ? "-- " : "") + (failure.line().contains(bare) && instead.isEmpty() ? bare : culprit);
        return replace(culprits, instead, CommandShape.name(before.unwrapped()) + " " + wrong, "");
    }

    /** A subcommand, a target or a flag's value. */
    private Optional<Remedy> operand(String culprit) {
        List<String> instead = added.stream().filter(not(Calls::isFlag)).toList();
        List<String> named = List.of(name.split(" "));
        if (Stream.concat(Stream.of(culprit), instead.stream()).anyMatch(ONE_OFF.asMatchPredicate()))
            return Optional.empty();
        if (instead.isEmpty()) return dropped(culprit);
        // What else was dropped must live on in the new words, or this is another job.
        List<String> kept = parts(after.values());
        boolean carried = removed.stream()
                .filter(word -> !isFlag(word) && !word.equals(culprit))
                .allMatch(word -> kept.containsAll(parts(List.of(named.contains(word) ? culprit : word))));
        boolean stopsTesting = Calls.tests(before)
                && !Calls.tests(after)
                && instead.stream().noneMatch(word -> word.matches("check|verify"));
        if (instead.size() > MOST_WORDS || !carried || stopsTesting) return Optional.empty();
        String advice =
                "Use " + code(upTo(after, instead)) + " instead of " + code(upTo(before, List.of(culprit))) + ".";
        return advise(advice, instead, named.contains(culprit) ? name : name + " " + culprit, "");
    }

    private Optional<Remedy> dropped(String culprit) {
        int at = before.arguments().indexOf(culprit);
        String previous = at == 0 ? "" : before.arguments().get(at - 1);
        if (isFlag(previous) && removed.contains(previous))
            return replace(List.of(previous, culprit), List.of(), String.join(" ", name, previous, culprit), "");
        return surplus();
    }

    /** Leaving an operand out is doing less, unless the complaint is about the arguments themselves. */
    private Optional<Remedy> surplus() {
        boolean fewer = removed.stream().anyMatch(not(Calls::isFlag))
                && removed.stream().noneMatch(Calls::isText)
                && added.stream().allMatch(Calls::isFlag);
        // Without its first operands, a runner only lists what it can do.
        boolean sameJob = before.arguments().stream().limit(2).noneMatch(removed::contains);
        if (judged
                || !fewer
                || !sameJob
                || !ABOUT_ARGUMENTS.matcher(failure.line()).find()) return Optional.empty();
        return advise(
                "It takes fewer arguments, as in " + code(Calls.fromProgram(after)) + ".",
                List.of(),
                "",
                Failure.ANY_WORD);
    }

    /** The same file or resource, reached by a longer or shorter path. */
    private Optional<Remedy> path() {
        List<String> old = removed.stream().filter(Calls::isPath).toList();
        List<String> now = added.stream().filter(Calls::isPath).toList();
        if (judged
                || old.size() != 1
                || now.size() != 1
                || CommandShape.isPlumbing(before)
                || !name.equals(CommandShape.name(after))) return Optional.empty();
        List<String> from = parts(old);
        List<String> to = parts(now);
        boolean same = from.size() != to.size()
                && from.getFirst().equals(to.getFirst())
                && from.getLast().equals(to.getLast())
                && (to.containsAll(from) || from.containsAll(to));
        String wrong = Trigger.anyNumber(old.getFirst());
        return replace(List.of(wrong), List.of(Trigger.anyNumber(now.getFirst())), name + " " + wrong, old.getFirst())
                .filter(_ -> same);
    }

    /** A word was missing ahead of the blamed one, as in {@code npm run build} or {@code npm test -- --watch}. */
    private Optional<Remedy> insertion() {
        if (judged || !removed.isEmpty() || added.size() != 1 || !failure.call().equals(before))
            return Optional.empty();
        String word = added.getFirst();
        List<String> shorter = upTo(before, failure.blamed());
        List<String> longer = upTo(after, failure.blamed());
        if (!longer.contains(word) || (isFlag(word) && !word.equals("--"))) return Optional.empty();
        String trigger = String.join(" ", shorter) + " without " + word;
        return advise(
                "Use " + code(longer) + " instead of " + code(shorter) + ".",
                added,
                trigger,
                word.equals("--") ? Failure.ANY_WORD : "");
    }

    /** Flags and variables come or go, and all else stays. */
    private Optional<Remedy> settings() {
        List<String> flags = flagsWithValues();
        long variables = added.stream()
                .filter(word -> Shell.isAssignment(word) && !after.arguments().contains(word))
                .count();
        // Red tests that pass with any other flag were left out, or were lucky.
        boolean asksLess = judged
                ? !removed.isEmpty() || !flags.stream().allMatch(PACES_TESTS.asPredicate())
                : Calls.tests(before) && flags.stream().anyMatch(SELECTS_TESTS.asPredicate());
        if (asksLess
                || !removed.stream().allMatch(Calls::isFlag)
                || variables + flags.size() < added.size()
                || Stream.concat(removed.stream(), added.stream()).allMatch("--"::equals)
                || Math.max(removed.size(), added.size()) > MOST_WORDS) return Optional.empty();
        List<String> typed = after.words().stream()
                .filter(word -> added.contains(word.value()))
                .map(Shell.Word::typed)
                .toList();
        if (!removed.isEmpty())
            return replace(removed, typed, name + " " + String.join(" ", removed), removed.getFirst());
        String first = added.getFirst().replaceFirst("(?s)=.*", variables > 0 ? "=" : "");
        String trigger = first.isEmpty() ? "" : Calls.job(before, " without " + first);
        return advise((flags.isEmpty() ? "Set " : "Add ") + code(typed) + ".", added, trigger, "");
    }

    /** The new flags, each with the new words that follow it. */
    private List<String> flagsWithValues() {
        var flags = new ArrayList<String>();
        boolean following = false;
        for (String word : after.arguments()) {
            following = added.contains(word) && !isText(word) && (following || isFlag(word) || word.isEmpty());
            if (following) flags.add(word);
        }
        return flags;
    }

    private Optional<Remedy> replace(List<String> old, List<String> now, String trigger, String cause) {
        String lead = now.isEmpty() ? "It works without " : "Use " + code(now) + " instead of ";
        return advise(lead + code(old) + ".", now, trigger, cause);
    }

    private Optional<Remedy> advise(String advice, List<String> brought, String trigger, String cause) {
        return Optional.of(new Remedy(advice, brought, trigger, cause, Calls.typed(after)));
    }

    /** The call from its program to the last of these words. */
    private static List<String> upTo(Call call, List<String> words) {
        List<String> all = Calls.fromProgram(call);
        int last = words.stream().mapToInt(all::indexOf).reduce(0, Math::max);
        return all.stream().limit(last + 1L).map(Trigger::anyNumber).toList();
    }

    private static List<String> parts(List<String> words) {
        return words.stream().flatMap(word -> Stream.of(word.split("[/=]", -1))).toList();
    }
}
