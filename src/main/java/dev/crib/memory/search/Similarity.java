package dev.crib.memory.search;

import static java.util.function.Predicate.not;

import dev.crib.base.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How far a text is about the same as another: the share of the larger one's specific words that both have. That never
 * makes two texts the same, which only {@link Text#isSame} does.
 */
public record Similarity(TermSet terms, TermSet subject) {
    /** The percentage from which two texts are about the same thing. */
    public static final int RELATED = 50;

    /** The percentage from which one may be a copy of the other. */
    public static final int ALIKE = 75;

    private static final int COMPARED = 2000;
    private static final Set<String> NEGATIONS = Set.copyOf(Word.terms(
            "no not never don't doesn't isn't shouldn't can't won't avoid stop disable without 不 别 別 勿 禁 没 沒"));
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[.,;:!?]*(?:\\s+|$)|[`\"，。；：！？、]");

    public static Similarity of(String text) {
        List<Word> words = Word.significant(Text.clip(text, COMPARED));
        Stream<String> specific = words.stream().filter(Word::isSpecific).map(Word::term);
        var terms = new TermSet(words.stream().map(Word::term).toList());
        return new Similarity(terms, new TermSet(specific.toList()));
    }

    /** One shared word is chance, unless neither has another. */
    public boolean reaches(int percent, Similarity other) {
        int least = Math.ceilDiv(Math.max(subject.size(), other.subject.size()) * percent, 100);
        return subject.shares(other.subject, Math.max(least, 1))
                && terms.shares(other.terms, Math.min(2, Math.max(terms.size(), other.terms.size())));
    }

    /** Related, but one denies what the other says, has another word, number or sign in its place, or another order. */
    public static boolean contradicts(String first, String second) {
        if (!of(first).reaches(RELATED, of(second))) return false;
        List<String> these = Word.sequence(Text.clip(first, COMPARED));
        List<String> those = Word.sequence(Text.clip(second, COMPARED));
        long lacking = lacking(these, those);
        long extra = lacking(those, these);
        boolean swap = lacking > 0 && extra > 0 && lacking + extra <= 5;
        return swap
                || !denied(these).equals(denied(those))
                || (lacking + extra <= 1 && differInPlace(spelled(first), spelled(second)));
    }

    /** Whether a text adds nothing to a note: the note has its specific words in order, few more, and no other denial. */
    public static boolean restates(String text, String note) {
        List<String> said = specific(text);
        List<String> kept = specific(note);
        return !said.isEmpty()
                && kept.stream().filter(said::contains).toList().equals(said)
                && 100 * said.size() >= (said.size() > 2 ? RELATED : ALIKE) * kept.size()
                && denied(Word.sequence(text)).equals(denied(Word.sequence(note)));
    }

    private static List<String> specific(String text) {
        return Word.significant(Text.clip(text, COMPARED)).stream()
                .filter(Word::isSpecific)
                .map(Word::term)
                .distinct()
                .toList();
    }

    /** For what the terms cannot show: signs, small words and order. */
    private static boolean differInPlace(List<String> first, List<String> second) {
        return first.size() == second.size()
                && !IntStream.range(0, first.size()).allMatch(at -> isSameWord(first.get(at), second.get(at)));
    }

    /** An inflection counts as the same. */
    private static boolean isSameWord(String first, String second) {
        if (first.equals(second)) return true;
        return (first + second).chars().allMatch(Character::isLetter)
                && Word.sequence(first).equals(Word.sequence(second));
    }

    private static List<String> spelled(String text) {
        return BETWEEN_WORDS
                .splitAsStream(Text.lower(Text.clip(text, COMPARED)))
                .filter(not(String::isEmpty))
                .toList();
    }

    private static long lacking(List<String> terms, List<String> others) {
        return terms.stream()
                .distinct()
                .filter(not(Set.copyOf(others)::contains))
                .count();
    }

    /** What follows the first negation; empty if there is none. */
    private static Optional<String> denied(List<String> terms) {
        for (int at = 0; at < terms.size(); at++) {
            if (NEGATIONS.contains(terms.get(at))) return Optional.of(at + 1 < terms.size() ? terms.get(at + 1) : "");
        }
        return Optional.empty();
    }
}
