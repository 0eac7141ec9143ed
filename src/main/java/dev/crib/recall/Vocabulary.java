package dev.crib.recall;

import dev.crib.index.Documents;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.util.BytesRef;

/** The terms that the store's passages hold. */
final class Vocabulary {
    private final IndexReader reader;
    private final List<TermsEnum> segments = new ArrayList<>();

    Vocabulary(IndexReader reader) throws IOException {
        this.reader = reader;
        for (LeafReaderContext leaf : reader.leaves())
            segments.add(Terms.getTerms(leaf.reader(), Documents.PASSAGE).iterator());
    }

    int frequency(String term) throws IOException {
        var bytes = new BytesRef(term);
        int passages = 0;
        for (TermsEnum terms : segments) passages += terms.seekExact(bytes) ? terms.docFreq() : 0;
        return passages;
    }

    /** The term itself if it occurs; else the one that it is most likely a typo for, if there is one. */
    String nearest(String term) throws IOException {
        if (term.length() < 4
                || term.length() > 30
                || !term.chars().allMatch(Character::isLetter)
                || frequency(term) > 0) return term;
        Terms terms = MultiTerms.getTerms(reader, Documents.PASSAGE);
        if (terms == null) return term;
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
}
