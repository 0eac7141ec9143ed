package dev.crib.memory.search;

import static java.util.Comparator.comparingDouble;
import static java.util.function.Predicate.not;

import dev.crib.base.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;

/**
 * A query as weighted terms. Any text is one: only double quotes, around a phrase, mean anything special.
 *
 * @param weight the sum of its clues' weights
 * @param rare the weight of a term that only one passage holds
 */
record Question(List<Clue> clues, List<List<String>> phrases, double weight, double rare) {
    private static final int MOST_CLUES = Integer.SIZE;
    private static final int LONGEST = 2000;

    /** Five notes say little about what is rare, so a smaller store is taken to be this size. */
    private static final int FEWEST_PASSAGES = 200;

    private static final double COMMON = 0.8;
    private static final double SYNONYM = 0.6;
    private static final double TYPO = 0.8;

    /** Most pairs of CJK characters that occur nowhere straddle two words, and mean nothing. */
    private static final double UNKNOWN_PAIR = 0.3;

    private static final Pattern QUOTED = Pattern.compile("[\"“「]([^\"“”「」]+)[\"”」]");

    record Form(Vocabulary.Entry entry, float weight) {}

    /** A term followed by its synonyms. {@code words} is how many specific words it stands for, from 0 to 1. */
    record Clue(List<Form> forms, double words) {
        int passages() {
            return forms.getFirst().entry().passages();
        }

        String term() {
            return forms.getFirst().entry().term();
        }

        double weight() {
            return forms.getFirst().weight();
        }
    }

    /** {@code forgiving} corrects typos and honours phrases, as a person who is searching expects. */
    static Question of(String text, IndexReader reader, boolean forgiving) throws IOException {
        String clipped = Text.clip(text, LONGEST);
        var vocabulary = new Vocabulary(reader);
        int passages = Math.max(reader.getDocCount(Documents.PASSAGE), FEWEST_PASSAGES);
        var clues = new LinkedHashMap<String, Clue>();
        for (Word word : Word.significant(clipped)) {
            if (clues.containsKey(word.term()) || clues.size() == 3 * MOST_CLUES) continue;
            Vocabulary.Entry entry = vocabulary.lookUp(word.term());
            if (forgiving && !word.isWide() && Synonyms.of(word.term()).isEmpty() && !CommonWords.contains(word.term()))
                entry = vocabulary.nearest(entry);
            String term = entry.term();
            int frequency = entry.passages();
            boolean common = CommonWords.contains(term);
            double weight = rarity(frequency, passages)
                    * (common ? COMMON : 1)
                    * (term.equals(word.term()) ? 1 : TYPO)
                    * (frequency == 0 && word.isWide() ? UNKNOWN_PAIR : 1);
            var forms = new ArrayList<>(List.of(new Form(entry, (float) weight)));
            for (String synonym : Synonyms.of(term)) {
                Vocabulary.Entry other = vocabulary.lookUp(synonym);
                double lesser = SYNONYM * Math.min(weight, rarity(other.passages(), passages));
                if (other.passages() > 0) forms.add(new Form(other, (float) lesser));
            }
            clues.putIfAbsent(term, new Clue(forms, common ? 0 : wordsIn(word)));
        }
        List<Clue> best = clues.values().stream()
                .sorted(comparingDouble(clue -> -clue.weight()))
                .limit(MOST_CLUES)
                .toList();
        List<List<String>> phrases = QUOTED.matcher(forgiving ? clipped : "")
                .results()
                .map(quoted -> Word.sequence(quoted.group(1)))
                .filter(not(List::isEmpty))
                .limit(MOST_CLUES)
                .toList();
        double weight = best.stream().mapToDouble(Clue::weight).sum();
        return new Question(best, phrases, weight, rarity(1, passages));
    }

    private static double wordsIn(Word word) {
        if (word.isWide()) return 0.7;
        if (word.isThai()) return 0.3;
        return word.stacked() ? 0 : 1;
    }

    /** BM25's inverse document frequency. */
    private static double rarity(int frequency, int passages) {
        return Math.log(1 + (Math.max(passages - frequency, 0) + 0.5) / (Math.max(frequency, 1) + 0.5));
    }

    /** Those that stand for a word of their own, and not a common one. */
    static Stream<Clue> specific(List<Clue> clues) {
        return clues.stream().filter(clue -> clue.words > 0);
    }

    /** The clues whose bits are set. */
    List<Clue> among(int matched) {
        return IntStream.range(0, clues.size())
                .filter(i -> (matched >>> i & 1) == 1)
                .mapToObj(clues::get)
                .toList();
    }
}
