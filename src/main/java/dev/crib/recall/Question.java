package dev.crib.recall;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import dev.crib.index.Documents;
import dev.crib.index.Word;
import dev.crib.text.Text;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.util.BytesRef;

/** A query as weighted terms. Any text is one: only double quotes, around a phrase, mean anything special. */
record Question(List<Clue> clues, List<List<String>> phrases) {
    static final int MOST_CLUES = 32;
    private static final int LONGEST = 2000;
    private static final Pattern QUOTED = Pattern.compile("[\"“「]([^\"“”「」]+)[\"”」]");

    /**
     * @param weight how much it tells, from how rare it is
     * @param specific false for words that any request might use
     * @param part true for a pair of CJK characters or an identifier taken whole, which overlap other clues
     */
    record Clue(String term, float weight, boolean specific, boolean part, int start) {}

    /** {@code forgiving} corrects typos and honours phrases, as a person who is searching expects. */
    static Question of(String text, IndexReader reader, boolean forgiving) throws IOException {
        String clipped = Text.clip(text, LONGEST);
        var clues = new LinkedHashMap<String, Clue>();
        int passages = reader.getDocCount(Documents.PASSAGE);
        for (Word word : Word.significant(clipped)) {
            if (clues.containsKey(word.term()) || clues.size() == 3 * MOST_CLUES) continue;
            String term = word.term();
            int frequency = reader.docFreq(new Term(Documents.PASSAGE, term));
            if (frequency == 0 && forgiving && !word.isWide()) {
                term = nearest(term, reader);
                frequency = reader.docFreq(new Term(Documents.PASSAGE, term));
            }
            boolean specific = !CommonWords.contains(word.term());
            double weight = rarity(frequency, passages)
                    * (specific ? 1 : Tune.d("common", 0.5))
                    * (term.equals(word.term()) ? 1 : 0.8);
            clues.putIfAbsent(term, new Clue(term, (float) weight, specific, word.stacked(), word.start()));
        }
        List<Clue> best = clues.values().stream()
                .sorted(comparingDouble(clue -> -clue.weight()))
                .limit(MOST_CLUES)
                .sorted(comparingInt(Clue::start))
                .toList();
        Stream<List<String>> phrases =
                QUOTED.matcher(forgiving ? clipped : "").results().map(quoted -> Word.sequence(quoted.group(1)));
        return new Question(
                best,
                phrases.filter(phrase -> !phrase.isEmpty()).limit(MOST_CLUES).toList());
    }

    /** BM25's inverse frequency, as if a small store were a fair size: five notes say little about what is rare. */
    private static double rarity(int frequency, int passages) {
        return Math.log(1 + (Math.max(passages, 200) - frequency + 0.5) / (Math.max(frequency, 1) + 0.5));
    }

    private static String nearest(String term, IndexReader reader) throws IOException {
        Terms terms = MultiTerms.getTerms(reader, Documents.PASSAGE);
        if (terms == null
                || term.length() < 4
                || term.length() > 30
                || !term.chars().allMatch(Character::isLetter)) return term;
        var candidates =
                new FuzzyTermsEnum(terms, new Term(Documents.PASSAGE, term), term.length() < 8 ? 1 : 2, 1, true);
        String best = term;
        double bestScore = 0;
        for (BytesRef candidate; (candidate = candidates.next()) != null; ) {
            double score = candidates.getBoost() + Math.log(candidates.docFreq()) / 100;
            if (score > bestScore) best = candidate.utf8ToString();
            bestScore = Math.max(score, bestScore);
        }
        return best;
    }

    double weight() {
        return weight(-1);
    }

    /** The weight of the clues whose bits are set. */
    double weight(int matched) {
        double sum = 0;
        for (int i = 0; i < clues.size(); i++)
            sum += (matched >>> i & 1) * clues.get(i).weight();
        return sum;
    }

    List<Clue> among(int matched) {
        return IntStream.range(0, clues.size())
                .filter(i -> (matched >>> i & 1) == 1)
                .mapToObj(clues::get)
                .toList();
    }
}
