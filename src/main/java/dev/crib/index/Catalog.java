package dev.crib.index;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.crib.disk.Io;
import dev.crib.store.Kind;
import dev.crib.store.Note;
import dev.crib.store.Shelf;
import dev.crib.text.CribException;
import dev.crib.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** The index at one moment. Its notes are redacted. */
public final class Catalog {
    public static final int ALL = Integer.MAX_VALUE;
    private static final int REMEMBERED = 200;

    private record Listing(Filter filter, int limit) {}

    private final IndexReader reader;
    private final IndexSearcher searcher;
    private final Memo memo = new Memo();
    private final IdentityHashMap<LeafReader, Segment> segments = new IdentityHashMap<>();

    Catalog(IndexReader reader, @Nullable Catalog earlier) {
        for (LeafReaderContext leaf : reader.leaves()) {
            Segment known = earlier == null ? null : earlier.segments.get(leaf.reader());
            segments.put(leaf.reader(), known == null ? new Segment(leaf.reader()) : known);
        }
        this.reader = reader;
        this.searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null);
    }

    public IndexReader reader() {
        return reader;
    }

    /** Newest first. */
    public List<Note> notes(Filter filter, int limit) {
        return limit > REMEMBERED
                ? list(filter.notesOnly().query().build(), limit)
                : remembered(new Listing(filter, limit), () -> {
                    BooleanQuery query = filter.notesOnly().query().build();
                    return newest(segment -> segment.newest(query, Math.max(1, limit)), limit);
                });
    }

    public List<Note> notes(Filter filter) {
        return notes(filter, ALL);
    }

    public int count(Filter filter) {
        return remembered(filter, () -> {
            BooleanQuery query = filter.notesOnly().query().build();
            return segments.values().stream()
                    .mapToInt(segment -> segment.matching(query, true).cardinality())
                    .sum();
        });
    }

    /** Works something out once for this moment of the index. Each type of key must go with one type of value. */
    public <T> T remembered(Object key, Supplier<T> work) {
        return memo.get(key, work);
    }

    /** The note that a person means by an id or its start. Of several versions, the live or else the latest one. */
    public Note byId(String given, Filter filter) {
        String id = Text.lower(given.strip().replaceAll("^\\[|]$", ""));
        List<Note> found = notes(filter.ids(Set.of(id)));
        if (found.isEmpty() && id.length() >= 4 && id.length() <= 128) {
            // A whole session id also names its record, whose id starts with the same 8 characters.
            String start = id.length() > 13 ? id.substring(0, 8) : id;
            found =
                    list(
                                    filter.query()
                                            .add(new PrefixQuery(new Term(Documents.ID, start)), Occur.FILTER)
                                            .build(),
                                    ALL)
                            .stream()
                            .filter(note -> start.equals(id) || note.session().equalsIgnoreCase(id))
                            .toList();
        }
        List<String> ids = found.stream().map(Note::id).distinct().limit(8).toList();
        if (ids.size() > 1)
            throw new CribException(
                    "\"" + given + "\" starts several ids. Use one of: " + String.join(", ", ids) + ".");
        return found.stream()
                .max(comparing(Note::isLive)
                        .thenComparing(note -> note.place().shelf() != Shelf.REPLACED)
                        .thenComparing(Note::path))
                .orElseThrow(() -> new CribException(
                        "No note has the id \"" + given + "\". Find it with `crib search` or `crib list`."));
    }

    /** The newest notes whose text holds a phrase. */
    public List<Note> holding(Filter filter, String phrase) {
        return list(
                filter.notesOnly()
                        .query()
                        .add(
                                new PhraseQuery(
                                        Documents.BODY, Word.sequence(phrase).toArray(String[]::new)),
                                Occur.FILTER)
                        .build(),
                REMEMBERED);
    }

    public Optional<Note> at(Path file) {
        return list(
                        Filter.ANY
                                .with(Documents.PATH, Set.of(file.toString()))
                                .notesOnly()
                                .query()
                                .build(),
                        1)
                .stream()
                .findFirst();
    }

    /** The topics in use among the filter's notes, in name order. */
    public List<String> topics(Filter filter) {
        return Io.get(() -> {
            var topics = new ArrayList<String>();
            Terms terms = MultiTerms.getTerms(reader, Documents.TOPIC);
            TermsEnum names = terms == null ? TermsEnum.EMPTY : terms.iterator();
            for (BytesRef name; (name = names.next()) != null; ) {
                if (count(filter.topic(name.utf8ToString())) > 0) topics.add(name.utf8ToString());
            }
            return topics;
        });
    }

    /** The note that a search found. A part of a conversation holds its record as it was then, so that is looked up. */
    public Note found(int document) {
        Note note = note(document);
        return note.kind() != Kind.SESSION
                        || documents(Filter.ANY.marked(Filter.Mark.NOTE), List.of())
                                .get(document)
                ? note
                : at(note.path()).orElse(note);
    }

    /** The blocks that the index holds for a file. */
    Set<Term> blocks(Path file) throws IOException {
        var blocks = new HashSet<Term>();
        BytesRef prefix = Documents.block(file, "").bytes();
        Terms terms = MultiTerms.getTerms(reader, Documents.BLOCK);
        TermsEnum names = terms == null ? TermsEnum.EMPTY : terms.iterator();
        for (BytesRef name = names.seekCeil(prefix) == TermsEnum.SeekStatus.END ? null : names.term();
                name != null && StringHelper.startsWith(name, prefix);
                name = names.next()) {
            var block = new Term(Documents.BLOCK, name);
            if (searcher.count(new TermQuery(block)) > 0) blocks.add(block);
        }
        return blocks;
    }

    private Note note(int document) {
        return Io.get(() -> Documents.decode(content(document)));
    }

    public String passage(int document) {
        return Io.get(() -> content(document).utf8ToString());
    }

    /** The documents of the filter's notes that hold each phrase, given as a sequence of terms. */
    public FixedBitSet documents(Filter filter, List<List<String>> phrases) {
        return remembered(List.of(filter, phrases), () -> {
            BooleanQuery.Builder query = filter.notesAndParts().query();
            phrases.forEach(
                    phrase -> query.add(new PhraseQuery(Documents.BODY, phrase.toArray(String[]::new)), Occur.FILTER));
            return matching(query.build(), true);
        });
    }

    /** How many more blocks there are than notes, up to a number that a search can afford to look past. */
    public int parts() {
        return remembered(
                Documents.PART,
                () -> Math.min(Io.get(() -> reader.docFreq(new Term(Documents.MARK, Documents.PART))), 30));
    }

    /** The last document of every block, deleted ones too. A note's passages lie between it and the one before. */
    public FixedBitSet blockEnds() {
        return remembered(
                Filter.Mark.NOTE,
                () -> matching(Filter.ANY.notesAndParts().query().build(), false));
    }

    private FixedBitSet matching(BooleanQuery query, boolean liveOnly) {
        var found = new FixedBitSet(reader.maxDoc());
        for (LeafReaderContext leaf : reader.leaves())
            FixedBitSet.orRange(
                    segment(leaf).matching(query, liveOnly),
                    0,
                    found,
                    leaf.docBase,
                    leaf.reader().maxDoc());
        return found;
    }

    /** The fingerprint of each indexed file at or below a path. */
    Map<Path, Long> fingerprints(Path root) throws IOException {
        var known = new HashMap<Path, Long>();
        for (LeafReaderContext leaf : reader.leaves()) {
            Terms terms = leaf.reader().terms(Documents.PATH);
            TermsEnum paths = terms == null ? TermsEnum.EMPTY : terms.iterator();
            var prefix = new BytesRef(root.toString());
            Bits live = leaf.reader().getLiveDocs();
            BytesRef path = paths.seekCeil(prefix) == TermsEnum.SeekStatus.END ? null : paths.term();
            for (; path != null && StringHelper.startsWith(path, prefix); path = paths.next()) {
                PostingsEnum documents = paths.postings(null, PostingsEnum.NONE);
                NumericDocValues fingerprints = DocValues.getNumeric(leaf.reader(), Documents.FINGERPRINT);
                Path file = Path.of(path.utf8ToString());
                for (int document;
                        file.startsWith(root) && (document = documents.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS; ) {
                    if ((live == null || live.get(document)) && fingerprints.advanceExact(document))
                        known.put(file, fingerprints.longValue());
                }
            }
        }
        return known;
    }

    private List<Note> list(Query query, int limit) {
        return newest(segment -> segment.all(query), limit);
    }

    private List<Note> newest(Function<Segment, List<Segment.Listed>> listing, int limit) {
        return reader.leaves().stream()
                .flatMap(leaf -> listing.apply(segment(leaf)).stream())
                .sorted(comparingLong(listed -> -listed.updated))
                .limit(Math.max(1, limit))
                .map(Segment.Listed::note)
                .toList();
    }

    private Segment segment(LeafReaderContext leaf) {
        return requireNonNull(segments.get(leaf.reader()));
    }

    private BytesRef content(int document) throws IOException {
        LeafReaderContext leaf = leafOf(document);
        return segment(leaf).content(document - leaf.docBase);
    }

    private LeafReaderContext leafOf(int document) {
        return reader.leaves().get(ReaderUtil.subIndex(document, reader.leaves()));
    }
}
