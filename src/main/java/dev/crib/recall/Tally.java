package dev.crib.recall;

import static java.util.Comparator.comparingDouble;

import dev.crib.index.Catalog;
import dev.crib.index.Documents;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** BM25 scores for every note and passage, summed a term at a time. One pass also shows which terms each passage holds. */
final class Tally {
    /** The body holds the other fields' text as well, so their weights are on top of its own. */
    static final List<Map.Entry<String, Float>> FIELDS = List.of(
            Map.entry(Documents.TITLE, 0.3f),
            Map.entry(Documents.KEYWORDS, 0.25f),
            Map.entry(Documents.DECISIONS, 0.12f),
            Map.entry(Documents.TODOS, 0.08f),
            Map.entry(Documents.BODY, 1f));

    /** A note's score, and the document, score and matched clues of its best passage. */
    record Match(int note, float whole, int passage, float best, int clues) {
        double score() {
            return whole + best * Tune.d("pw", 1.0);
        }
    }

    private final IndexReader reader;
    private final Question question;
    private final float[] scores;
    private final int[] clues;

    private Tally(IndexReader reader, Question question) {
        this.reader = reader;
        this.question = question;
        this.scores = new float[reader.maxDoc()];
        this.clues = new int[reader.maxDoc()];
    }

    /** The best of the allowed notes, best first. */
    static List<Match> top(Catalog catalog, Question question, FixedBitSet allowed, int limit) throws IOException {
        var tally = new Tally(catalog.reader(), question);
        tally.add(Documents.PASSAGE, 1);
        for (var field : FIELDS)
            tally.add(
                    field.getKey(),
                    field.getValue() * (field.getKey().equals(Documents.BODY) ? 1 : (float) Tune.d("fw", 1)));
        var best = new PriorityQueue<Match>(comparingDouble(Match::score));
        FixedBitSet ends = catalog.blockEnds();
        var notes = new BitSetIterator(allowed, 0);
        for (int note; (note = notes.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS; ) {
            if (tally.scores[note] == 0) continue;
            Match match = tally.match(note == 0 ? 0 : ends.prevSetBit(note - 1) + 1, note);
            if (best.size() == limit && match.score() <= best.element().score()) continue;
            best.add(match);
            if (best.size() > limit) best.remove();
        }
        return best.stream().sorted(comparingDouble(Match::score).reversed()).toList();
    }

    /** What one field adds to one note's score. */
    static double part(IndexReader reader, Question question, Map.Entry<String, Float> field, int note)
            throws IOException {
        LeafReaderContext leaf = reader.leaves().get(ReaderUtil.subIndex(note, reader.leaves()));
        double[] sum = {0};
        scan(
                leaf,
                scorer(reader, field.getKey()),
                question,
                field.getKey(),
                note - leaf.docBase,
                note - leaf.docBase,
                (_, _, score) -> sum[0] += score);
        return sum[0] * field.getValue();
    }

    private interface Sink {
        void accept(int document, int clue, float score);
    }

    private void add(String field, float weight) throws IOException {
        if (reader.getDocCount(field) == 0) return;
        Similarity.SimScorer scorer = scorer(reader, field);
        for (LeafReaderContext leaf : reader.leaves()) {
            scan(leaf, scorer, question, field, 0, leaf.reader().maxDoc() - 1, (document, clue, score) -> {
                scores[document] += weight * score;
                clues[document] |= 1 << clue;
            });
        }
    }

    private static void scan(
            LeafReaderContext leaf,
            Similarity.SimScorer scorer,
            Question question,
            String field,
            int first,
            int last,
            Sink sink)
            throws IOException {
        TermsEnum terms = Terms.getTerms(leaf.reader(), field).iterator();
        PostingsEnum postings = null;
        for (int index = 0; index < question.clues().size(); index++) {
            Question.Clue clue = question.clues().get(index);
            if (!terms.seekExact(new BytesRef(clue.term()))) continue;
            postings = terms.postings(postings, PostingsEnum.FREQS);
            NumericDocValues lengths = leaf.reader().getNormValues(field);
            for (int document = postings.advance(first); document <= last; document = postings.nextDoc()) {
                lengths.advanceExact(document);
                sink.accept(
                        leaf.docBase + document,
                        index,
                        clue.weight() * scorer.score(postings.freq(), lengths.longValue()));
            }
        }
    }

    /** Scores frequency and length alone. Rarity is the clue's, so that it is the same in every field. */
    private static Similarity.SimScorer scorer(IndexReader reader, String field) throws IOException {
        boolean passage = field.equals(Documents.PASSAGE);
        var similarity =
                new BM25Similarity((float) (passage ? Tune.d("pk", 0.9) : Tune.d("k", 1.2)), (float)
                        (passage ? Tune.d("pb", 0.4) : Tune.d("b", 0.75))) {
                    @Override
                    protected float idf(long frequency, long documents) {
                        return 1;
                    }
                };
        long documents = Math.max(1, reader.getDocCount(field));
        var statistics = new CollectionStatistics(
                field, documents, documents, Math.max(documents, reader.getSumTotalTermFreq(field)), documents);
        return similarity.scorer(1, statistics, new TermStatistics(new BytesRef(field), 1, 1));
    }

    private Match match(int firstPassage, int note) {
        int best = firstPassage;
        for (int passage = firstPassage + 1; passage < note; passage++) {
            if (scores[passage] > scores[best]) best = passage;
        }
        return new Match(note, scores[note], best, scores[best], clues[best]);
    }
}
