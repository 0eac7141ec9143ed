package dev.crib.memory.search;

import static java.util.Comparator.comparingLong;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import dev.crib.base.system.Cache;
import dev.crib.base.system.Io;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * One segment of the index, which remembers its answers. A change to the store leaves the large segments as they were.
 */
final class Segment {
    /** A place in a listing. Its note is decoded only if it is shown. */
    final class Listed {
        final long updated;
        private final int document;
        private volatile @Nullable Note note;
        private volatile @Nullable List<Remark> remarks;

        private Listed(int document, long updated) {
            this.document = document;
            this.updated = updated;
        }

        Note note() {
            Note known = note;
            if (known == null) note = known = unkept();
            return known;
        }

        List<Remark> remarks() {
            List<Remark> known = remarks;
            if (known == null) remarks = known = Io.get(() -> Remark.decode(bytes(Documents.REMARKS, document)));
            return known;
        }

        Note unkept() {
            return Segment.this.note(document);
        }
    }

    private record Newest(Filter filter, int limit) {}

    private record Values(String field, Filter filter) {}

    private interface TermVisitor {
        void visit(String term, PostingsEnum documents) throws IOException;
    }

    private static final Set<String> NOTES = Set.of(Filter.Mark.NOTE.name());

    private final LeafReader reader;
    private final FixedBitSet live;
    private final Cache clauses = new Cache();
    private final Cache answers = new Cache();
    private volatile long @Nullable [] dates;

    Segment(LeafReader reader) {
        this.reader = reader;
        this.live = new FixedBitSet(reader.maxDoc());
        live.set(0, reader.maxDoc());
        if (reader.getLiveDocs() != null) reader.getLiveDocs().applyMask(live, 0);
    }

    /** The notes that pass. */
    FixedBitSet matching(Filter filter) {
        return matching(filter, NOTES);
    }

    /** Filters are made of the same few clauses, so each clause is read once. */
    private FixedBitSet matching(Filter filter, Set<String> documents) {
        FixedBitSet found = live.clone();
        found.and(marked(documents));
        filter.allowed().forEach((field, values) -> found.and(holding(field, values)));
        filter.required().forEach(mark -> found.and(marked(Set.of(mark.name()))));
        filter.excluded().forEach(mark -> found.andNot(marked(Set.of(mark.name()))));
        if (filter.isDated())
            each(found, document -> {
                if (!filter.covers(dates()[document])) found.clear(document);
            });
        return found;
    }

    /** Earlier parts of conversations count too. */
    FixedBitSet searching(Filter filter, List<List<String>> phrases) {
        FixedBitSet found = matching(filter, Documents.BLOCK_ENDS);
        for (List<String> phrase : phrases) found.and(clauses.get(phrase, () -> Io.get(() -> holding(phrase))));
        return found;
    }

    private FixedBitSet holding(List<String> phrase) throws IOException {
        var searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
        Query query = searcher.rewrite(new PhraseQuery(Documents.BODY, phrase.toArray(String[]::new)));
        Scorer scorer =
                searcher.createWeight(query, ScoreMode.COMPLETE_NO_SCORES, 1).scorer(reader.getContext());
        var holding = new FixedBitSet(reader.maxDoc());
        if (scorer != null) holding.or(scorer.iterator());
        return holding;
    }

    /** The documents with any of the marks, deleted ones too. The set is shared, and must not be changed. */
    FixedBitSet marked(Set<String> marks) {
        return holding(Documents.MARK, marks);
    }

    private FixedBitSet holding(String field, Set<String> values) {
        Io.Source<FixedBitSet> read = () -> {
            var holding = new FixedBitSet(reader.maxDoc());
            TermsEnum terms = terms(field);
            for (String value : values)
                if (terms.seekExact(new BytesRef(value))) holding.or(terms.postings(null, PostingsEnum.NONE));
            return holding;
        };
        return clauses.get(Map.entry(field, values), () -> Io.get(read));
    }

    int count(Filter filter) {
        return answers.get(filter, () -> matching(filter).cardinality());
    }

    /** For a listing that is asked for again and again. */
    List<Listed> newest(Filter filter, int limit) {
        return answers.get(new Newest(filter, limit), () -> {
            var newest = new PriorityQueue<Listed>(comparingLong(listed -> listed.updated));
            each(matching(filter), document -> {
                long updated = dates()[document];
                if (newest.size() >= limit && updated <= newest.element().updated) return;
                newest.add(new Listed(document, updated));
                if (newest.size() > limit) newest.remove();
            });
            return newest.stream()
                    .sorted(comparingLong(listed -> listed.document))
                    .toList();
        });
    }

    /** The stretches of conversation in which the person said something. */
    List<Listed> withRemarks(Filter filter) {
        return answers.get(
                Map.entry(Documents.REMARKS, filter), () -> listed(matching(filter, Set.of(Documents.REMARKS))));
    }

    /** For a question that is asked once. */
    List<Listed> listed(FixedBitSet documents) {
        var all = new ArrayList<Listed>();
        SortedNumericDocValues updated = Io.get(() -> DocValues.getSortedNumeric(reader, Documents.UPDATED));
        var found = new BitSetIterator(documents, 0);
        Io.run(() -> {
            while (found.nextDoc() != NO_MORE_DOCS)
                if (updated.advanceExact(found.docID())) all.add(new Listed(found.docID(), updated.nextValue()));
        });
        return all;
    }

    Optional<Note> at(Path file) {
        int found = first(terms(Documents.PATH), file.toString(), document -> live.get(document) && isNote(document));
        return found == NO_MORE_DOCS ? Optional.empty() : Optional.of(note(found));
    }

    /** False for a passage, an earlier part of a conversation and a file that cannot be read. */
    boolean isNote(int document) {
        return marked(NOTES).get(document);
    }

    Map<String, Integer> values(String field, Filter filter) {
        return answers.get(new Values(field, filter), () -> counts(field, "", matching(filter)));
    }

    /** A test for the ids of the notes that pass. */
    Predicate<NoteId> ids(Filter filter) {
        FixedBitSet passing = matching(filter);
        TermsEnum terms = terms(Documents.ID);
        return id -> first(terms, id.value(), passing::get) != NO_MORE_DOCS;
    }

    /** The values of a field that start with a prefix, and that a live document has. */
    Set<String> values(String field, String prefix) {
        return counts(field, prefix, live).keySet();
    }

    /** Adds the fingerprint of each file at or below a path. */
    void addFingerprints(Path root, Map<Path, Long> known) {
        visit(Documents.PATH, root.toString(), (path, documents) -> {
            NumericDocValues fingerprints = DocValues.getNumeric(reader, Documents.FINGERPRINT);
            Path file = Path.of(path);
            while (file.startsWith(root) && documents.nextDoc() != NO_MORE_DOCS) {
                int document = documents.docID();
                if (live.get(document) && fingerprints.advanceExact(document))
                    known.put(file, fingerprints.longValue());
            }
        });
    }

    Note note(int document) {
        return Io.get(() -> Documents.decode(content(document)));
    }

    BytesRef content(int document) throws IOException {
        return bytes(Documents.CONTENT, document);
    }

    private BytesRef bytes(String field, int document) throws IOException {
        BinaryDocValues values = DocValues.getBinary(reader, field);
        values.advanceExact(document);
        return values.binaryValue();
    }

    private Map<String, Integer> counts(String field, String prefix, FixedBitSet among) {
        var counts = new HashMap<String, Integer>();
        visit(field, prefix, (term, documents) -> {
            int count = 0;
            while (documents.nextDoc() != NO_MORE_DOCS) count += among.get(documents.docID()) ? 1 : 0;
            if (count > 0) counts.put(term, count);
        });
        return counts;
    }

    private void visit(String field, String prefix, TermVisitor visitor) {
        Io.run(() -> {
            var start = new BytesRef(prefix);
            TermsEnum terms = terms(field);
            if (terms.seekCeil(start) == TermsEnum.SeekStatus.END) return;
            PostingsEnum documents = null;
            for (var term = terms.term(); term != null && StringHelper.startsWith(term, start); term = terms.next()) {
                documents = terms.postings(documents, PostingsEnum.NONE);
                visitor.visit(term.utf8ToString(), documents);
            }
        });
    }

    private TermsEnum terms(String field) {
        return Io.get(() -> Terms.getTerms(reader, field).iterator());
    }

    /** The first document that has the value and passes the test. */
    private static int first(TermsEnum terms, String value, IntPredicate test) {
        return Io.get(() -> {
            if (!terms.seekExact(new BytesRef(value))) return NO_MORE_DOCS;
            PostingsEnum documents = terms.postings(null, PostingsEnum.NONE);
            int document = documents.nextDoc();
            while (document != NO_MORE_DOCS && !test.test(document)) document = documents.nextDoc();
            return document;
        });
    }

    private static void each(FixedBitSet documents, IntConsumer action) {
        var found = new BitSetIterator(documents, 0);
        while (found.nextDoc() != NO_MORE_DOCS) action.accept(found.docID());
    }

    private long[] dates() {
        long[] known = dates;
        if (known != null) return known;
        long[] read = new long[reader.maxDoc()];
        Io.run(() -> {
            SortedNumericDocValues updated = DocValues.getSortedNumeric(reader, Documents.UPDATED);
            while (updated.nextDoc() != NO_MORE_DOCS) read[updated.docID()] = updated.nextValue();
        });
        dates = read;
        return read;
    }
}
