package dev.crib.memory.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.util.BytesRef;

/** The terms that the store's passages hold. They hold every word of every note. */
final class Vocabulary {
    /** A term, with how many passages hold it and in which segments of the index. */
    record Entry(String term, BytesRef bytes, int passages, BitSet segments) {}

    private final IndexReader reader;
    private final List<TermsEnum> segments = new ArrayList<>();

    Vocabulary(IndexReader reader) throws IOException {
        this.reader = reader;
        for (LeafReaderContext leaf : reader.leaves())
            segments.add(Terms.getTerms(leaf.reader(), Documents.PASSAGE).iterator());
    }

    Entry lookUp(String term) throws IOException {
        var bytes = new BytesRef(term);
        var holders = new BitSet();
        int passages = 0;
        for (int segment = 0; segment < segments.size(); segment++) {
            if (!segments.get(segment).seekExact(bytes)) continue;
            holders.set(segment);
            passages += segments.get(segment).docFreq();
        }
        return new Entry(term, bytes, passages, holders);
    }

    /** The entry itself if it occurs; else the one that it is most likely a typo for, if there is one. */
    Entry nearest(Entry typed) throws IOException {
        String term = typed.term();
        if (typed.passages() > 0
                || term.length() < 4
                || term.length() > 30
                || !term.chars().allMatch(Character::isLetter)) return typed;
        Terms terms = MultiTerms.getTerms(reader, Documents.PASSAGE);
        if (terms == null) return typed;
        var candidates =
                new FuzzyTermsEnum(terms, new Term(Documents.PASSAGE, term), term.length() < 8 ? 1 : 2, 1, true);
        String best = term;
        double bestScore = 0;
        for (BytesRef candidate; (candidate = candidates.next()) != null; ) {
            double score = candidates.getBoost() + Math.log(candidates.docFreq()) / 100;
            if (score > bestScore) best = candidate.utf8ToString();
            bestScore = Math.max(score, bestScore);
        }
        return lookUp(best);
    }
}
