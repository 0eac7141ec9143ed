package dev.crib.memory.search;

import dev.crib.base.text.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** How two texts compare, by their terms. */
public record Likeness(List<String> first, List<String> second) {
    private static final Set<String> NEGATIONS = Set.copyOf(Word.terms(
            "no not never don't doesn't isn't shouldn't can't won't avoid stop disable without 不 别 別 勿 禁 没 沒"));
    private static final Pattern PUNCTUATION = Pattern.compile(
            // The look-ahead spares the engine from trying every alternative at most places.
            "(?=[^b-oq-su-z ])(?:[,;:!?.](?= |$)|[，。；：！？、`*\"]|^[-*] (?:\\[[ x]] )?|\\b(?:the|a|an|please) )");

    public static Likeness of(String first, String second) {
        return new Likeness(Word.sequence(first), Word.sequence(second));
    }

    /** Equal for texts that differ only in case, spacing, punctuation and articles. "C" and "C++" stay apart. */
    public static String key(String text) {
        return Text.oneLine(PUNCTUATION.matcher(Text.lower(Text.oneLine(text))).replaceAll(""));
    }

    /** The share of their terms that both have. */
    public double overlap() {
        Set<String> either = new HashSet<>(first);
        long both = second.stream().distinct().filter(term -> !either.add(term)).count();
        return (double) both / Math.max(1, either.size());
    }

    /** Alike, but one denies what the other says, swaps a word or number for another, or reverses their order. */
    public boolean contradicts() {
        List<String> onlyFirst =
                first.stream().filter(term -> !second.contains(term)).distinct().toList();
        List<String> onlySecond =
                second.stream().filter(term -> !first.contains(term)).distinct().toList();
        boolean denial =
                first.stream().anyMatch(NEGATIONS::contains) != second.stream().anyMatch(NEGATIONS::contains);
        boolean swap = !onlyFirst.isEmpty() && !onlySecond.isEmpty() && onlyFirst.size() + onlySecond.size() <= 5;
        boolean reversal =
                first.stream().anyMatch(NEGATIONS::contains) && !denied(first).equals(denied(second));
        return overlap() >= 0.4 && (denial || swap || reversal);
    }

    private static List<String> denied(List<String> terms) {
        return terms.stream()
                .dropWhile(term -> !NEGATIONS.contains(term))
                .skip(1)
                .limit(1)
                .toList();
    }
}
