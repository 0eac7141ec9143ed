package dev.crib.index;

import static java.util.Comparator.comparingLong;

import dev.crib.disk.Io;
import dev.crib.store.Note;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** One segment of the index, which remembers its answers. A change to the store leaves the large segments as they were. */
final class Segment {
    /** A place in a listing. Its note is decoded only if it is shown. */
    final class Listed {
        final long updated;
        private final int document;
        private volatile @Nullable Note note;

        private Listed(int document, long updated) {
            this.document = document;
            this.updated = updated;
        }

        Note note() {
            Note known = note;
            if (known == null) note = known = Io.get(() -> Documents.decode(content(document)));
            return known;
        }
    }

    private record Newest(Query query, int limit) {}

    private final LeafReader reader;
    private final IndexSearcher searcher;
    private final Memo clauses = new Memo();
    private final Memo listings = new Memo();
    private volatile long @Nullable [] dates;

    Segment(LeafReader reader) {
        this.reader = reader;
        this.searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
    }

    /** Filters are made of the same few clauses, so each clause is read once. */
    FixedBitSet matching(BooleanQuery filter, boolean liveOnly) {
        var found = new FixedBitSet(reader.maxDoc());
        found.set(0, reader.maxDoc());
        for (BooleanClause clause : filter)
            found.and(clauses.get(
                    clause.query(),
                    () -> Io.get(() -> {
                        var holding = new FixedBitSet(reader.maxDoc());
                        holding.or(documents(clause.query()));
                        return holding;
                    })));
        Bits live = reader.getLiveDocs();
        if (liveOnly && live != null) live.applyMask(found, 0);
        return found;
    }

    /** For a listing that is asked for again and again. */
    List<Listed> newest(BooleanQuery filter, int limit) {
        return listings.get(
                new Newest(filter, limit),
                () -> Io.get(() -> {
                    var newest = new PriorityQueue<Listed>(comparingLong(listed -> listed.updated));
                    var found = new BitSetIterator(matching(filter, true), 0);
                    for (int document; (document = found.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS; ) {
                        long updated = dates()[document];
                        if (newest.size() >= limit && updated <= newest.element().updated) continue;
                        newest.add(new Listed(document, updated));
                        if (newest.size() > limit) newest.remove();
                    }
                    return newest.stream()
                            .sorted(comparingLong(listed -> listed.document))
                            .toList();
                }));
    }

    /** For a question that is asked once. */
    List<Listed> all(Query query) {
        return Io.get(() -> {
            var all = new ArrayList<Listed>();
            Bits live = reader.getLiveDocs();
            SortedNumericDocValues updated = DocValues.getSortedNumeric(reader, Documents.UPDATED);
            DocIdSetIterator found = documents(query);
            for (int document; (document = found.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS; ) {
                if ((live == null || live.get(document)) && updated.advanceExact(document))
                    all.add(new Listed(document, updated.nextValue()));
            }
            return all;
        });
    }

    BytesRef content(int document) throws IOException {
        BinaryDocValues content = DocValues.getBinary(reader, Documents.CONTENT);
        content.advanceExact(document);
        return content.binaryValue();
    }

    private DocIdSetIterator documents(Query query) throws IOException {
        Scorer scorer = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1)
                .scorer(reader.getContext());
        return scorer == null ? DocIdSetIterator.empty() : scorer.iterator();
    }

    private long[] dates() throws IOException {
        long[] known = dates;
        if (known != null) return known;
        known = new long[reader.maxDoc()];
        SortedNumericDocValues updated = DocValues.getSortedNumeric(reader, Documents.UPDATED);
        while (updated.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) known[updated.docID()] = updated.nextValue();
        dates = known;
        return known;
    }
}
