package dev.crib.memory.search;

import static java.util.Comparator.comparingDouble;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import dev.crib.memory.search.Question.Form;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/**
 * BM25 scores for a range of notes and passages, summed a term at a time. One pass also shows which clues each holds.
 */
final class Tally {
    /**
     * A field and how it is scored. {@code saturation} is BM25's k1: a whole session that returns to a word again and
     * again is about it, which a passage is too short to show.
     */
    record Field(String name, float weight, float saturation, float lengthPenalty, boolean takesSynonyms) {}

    static final Field PASSAGE = new Field(Documents.PASSAGE, 1, 0.9f, 0.4f, true);

    /** The body holds the other fields' text as well, so their weights are on top of its own. */
    static final List<Field> NOTE_FIELDS = List.of(
            new Field(Documents.BODY, 1, 4, 0.75f, true),
            new Field(Documents.TITLE, 0.2f, 1.2f, 0.5f, false),
            new Field(Documents.KEYWORDS, 0.15f, 1.2f, 0.5f, false),
            new Field(Documents.DECISIONS, 0.08f, 1.2f, 0.5f, false),
            new Field(Documents.TODOS, 0.05f, 1.2f, 0.5f, false));

    /** Once this many notes hold a question's rarer words, its widespread ones only reorder what has been found. */
    private static final int ENOUGH_FOUND = 100;

    private static final int WIDESPREAD = 1000;

    /** A note's score, and the document, score and matched clues of its best passage. */
    record Match(int note, float whole, int passage, float best, int clues) {
        double score() {
            return whole + best;
        }
    }

    /** One field's turn. With {@code foundOnly}, it adds only to what has been found already. */
    private record Pass(Field field, Similarity.SimScorer scorer, boolean foundOnly) {}

    private final IndexReader reader;
    private final Question question;
    private final int first;
    private final float[] scores;
    private final int[] clues;
    private final FixedBitSet found;

    private Tally(IndexReader reader, Question question, int first, int count) {
        this.reader = reader;
        this.question = question;
        this.first = first;
        this.scores = new float[count];
        this.clues = new int[count];
        this.found = new FixedBitSet(count);
    }

    static Tally ofAll(IndexReader reader, Question question, List<FixedBitSet> allowed) throws IOException {
        var tally = new Tally(reader, question, 0, reader.maxDoc());
        List<Field> fields =
                Stream.concat(Stream.of(PASSAGE), NOTE_FIELDS.stream()).toList();
        IntPredicate widespread = clue -> question.clues().get(clue).passages() > WIDESPREAD;
        for (Field field : fields) tally.add(field, widespread.negate(), false);
        for (int clue = 0; clue < question.clues().size(); clue++) {
            if (!widespread.test(clue)) continue;
            int only = clue;
            long found = 0;
            for (FixedBitSet notes : allowed) found += FixedBitSet.intersectionCount(notes, tally.found);
            for (Field field : fields) tally.add(field, each -> each == only, found >= ENOUGH_FOUND);
        }
        return tally;
    }

    /** What one field adds to one note's score. */
    static double part(IndexReader reader, Question question, Field field, int note) throws IOException {
        var tally = new Tally(reader, question, note, 1);
        tally.add(field, _ -> true, false);
        return tally.scores[0];
    }

    /** The best of the allowed notes, in no order. {@code ends} marks the last document of each note's block. */
    Collection<Match> top(FixedBitSet allowed, FixedBitSet ends, int limit) {
        var best = new PriorityQueue<Match>(comparingDouble(Match::score));
        double bar = 0;
        var notes = new BitSetIterator(found, 0);
        for (int note; (note = notes.nextDoc()) != NO_MORE_DOCS; ) {
            if (!allowed.get(note)) continue;
            int passage = note == 0 ? 0 : ends.prevSetBit(note - 1) + 1;
            for (int other = passage + 1; other < note; other++) {
                if (scores[other] > scores[passage]) passage = other;
            }
            if (scores[note] + scores[passage] <= bar) continue;
            best.add(new Match(note, scores[note], passage, scores[passage], clues[passage]));
            if (best.size() > limit) best.remove();
            if (best.size() == limit) bar = best.element().score();
        }
        return best;
    }

    private void add(Field field, IntPredicate chosen, boolean foundOnly) throws IOException {
        if (reader.getDocCount(field.name()) == 0) return;
        var pass = new Pass(field, scorer(field), foundOnly);
        for (LeafReaderContext leaf : reader.leaves()) {
            int shift = leaf.docBase - first;
            if (shift >= scores.length || shift + leaf.reader().maxDoc() <= 0) continue;
            TermsEnum terms = Terms.getTerms(leaf.reader(), field.name()).iterator();
            PostingsEnum postings = null;
            for (int clue = 0; clue < question.clues().size(); clue++) {
                if (!chosen.test(clue)) continue;
                List<Form> forms = question.clues().get(clue).forms();
                for (Form form : field.takesSynonyms() ? forms : forms.subList(0, 1)) {
                    Vocabulary.Entry entry = form.entry();
                    if (!entry.segments().get(leaf.ord) || !terms.seekExact(entry.bytes())) continue;
                    postings = terms.postings(postings, PostingsEnum.FREQS);
                    add(pass, leaf, postings, 1 << clue, form.weight() * field.weight());
                }
            }
        }
    }

    private void add(Pass pass, LeafReaderContext leaf, PostingsEnum postings, int clue, float weight)
            throws IOException {
        NumericDocValues lengths = leaf.reader().getNormValues(pass.field.name);
        int shift = leaf.docBase - first;
        int end = scores.length - shift;
        int document = postings.advance(Math.max(0, -shift));
        while (document < end) {
            int at = document + shift;
            if (pass.foundOnly && !found.get(at)) {
                int next = found.nextSetBit(at);
                if (next == NO_MORE_DOCS) return;
                document = postings.advance(next - shift);
                continue;
            }
            // A synonym counts only where the word itself has not.
            if (!pass.field.takesSynonyms || (clues[at] & clue) == 0) {
                lengths.advanceExact(document);
                scores[at] += weight * pass.scorer.score(postings.freq(), lengths.longValue());
                clues[at] |= clue;
                found.set(at);
            }
            document = postings.nextDoc();
        }
    }

    /** Scores frequency and length alone. Rarity is the clue's, so that it is the same in every field. */
    private Similarity.SimScorer scorer(Field field) throws IOException {
        var similarity = new BM25Similarity(field.saturation(), field.lengthPenalty()) {
            @Override
            protected float idf(long frequency, long documents) {
                return 1;
            }
        };
        long documents = reader.getDocCount(field.name());
        var statistics = new CollectionStatistics(
                field.name(), documents, documents, reader.getSumTotalTermFreq(field.name()), documents);
        return similarity.scorer(1, statistics, new TermStatistics(new BytesRef(field.name()), 1, 1));
    }
}
