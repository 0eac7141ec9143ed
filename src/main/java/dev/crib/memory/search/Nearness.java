package dev.crib.memory.search;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toSet;

import dev.crib.base.text.Text;
import dev.crib.memory.store.Note;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the notes on the same matter as a text, whatever they say of it. A reversal may share a single word with what it
 * reverses, so this asks for far less than {@link Similarity}.
 */
public final class Nearness {
    /** The shares of each that the other holds, multiplied: one word in three on both sides is enough. */
    private static final double NEAR = 0.08;

    private static final int COMPARED = 600;

    private Nearness() {}

    /** The nearest first. */
    public static List<Note> among(Stream<Note> notes, String text) {
        List<Word> words = subject(text);
        return notes.distinct()
                .map(note -> Map.entry(note, of(words, subject(note.gist()))))
                .filter(scored -> scored.getValue() >= NEAR)
                .sorted(comparingDouble(scored -> -scored.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static double of(List<Word> first, List<Word> second) {
        return first.isEmpty() || second.isEmpty() ? 0 : share(first, second) * share(second, first);
    }

    private static double share(List<Word> words, List<Word> others) {
        Set<String> roots = others.stream().map(Word::root).collect(toSet());
        return extent(words.stream().filter(word -> roots.contains(word.root()))) / extent(words.stream());
    }

    /** The pieces of unspaced text overlap, so it is measured in characters. Any other word counts as two. */
    private static double extent(Stream<Word> words) {
        var covered = new BitSet();
        words.forEach(
                word -> covered.set(word.start(), word.isWide() || word.isThai() ? word.end() : word.start() + 2));
        return covered.cardinality();
    }

    private static List<Word> subject(String text) {
        return Word.significant(Text.clip(text, COMPARED)).stream()
                .filter(Word::isSpecific)
                .toList();
    }
}
