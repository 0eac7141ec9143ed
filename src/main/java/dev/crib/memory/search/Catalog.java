package dev.crib.memory.search;

import static dev.crib.memory.search.Documents.BLOCK;
import static dev.crib.memory.search.Documents.BLOCK_ENDS;
import static dev.crib.memory.search.Documents.BRANCH;
import static dev.crib.memory.search.Documents.FILE_NAME;
import static dev.crib.memory.search.Documents.ID;
import static dev.crib.memory.search.Documents.PART;
import static dev.crib.memory.search.Documents.TOPIC;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toSet;

import dev.crib.agent.SessionId;
import dev.crib.base.system.Cache;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Filter.Mark;
import dev.crib.memory.search.Segment.Listed;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The index at one moment. Its notes are redacted. */
public final class Catalog {
    public static final int ALL = Integer.MAX_VALUE;
    private static final int REMEMBERED = 200;

    private record Listing(Filter filter, int limit) {}

    private final IndexReader reader;
    private final Cache answers = new Cache();

    /** In the order of the reader's leaves. */
    private final List<Segment> segments;

    Catalog(IndexReader reader, @Nullable Catalog earlier) {
        var known = new IdentityHashMap<LeafReader, Segment>();
        if (earlier != null)
            earlier.reader.leaves().forEach(leaf -> known.put(leaf.reader(), earlier.segments.get(leaf.ord)));
        this.reader = reader;
        this.segments = reader.leaves().stream()
                .map(leaf -> known.computeIfAbsent(leaf.reader(), Segment::new))
                .toList();
    }

    IndexReader reader() {
        return reader;
    }

    /** Newest first. */
    public List<Note> notes(Filter filter, int limit) {
        if (limit > REMEMBERED) return stream(filter).limit(limit).toList();
        int most = Math.max(1, limit);
        return remembered(new Listing(filter, limit), () -> newest(segment -> segment.newest(filter, most), most));
    }

    public List<Note> notes(Filter filter) {
        return notes(filter, ALL);
    }

    /** Newest first, and read one at a time, so that a pass over the store holds little of it. */
    public Stream<Note> stream(Filter filter) {
        return sorted(segment -> segment.listed(segment.matching(filter))).map(Listed::unkept);
    }

    public int count(Filter filter) {
        return remembered(filter, () -> sum(segment -> segment.count(filter)));
    }

    /** The newest that pass a test too, however many newer ones fail it. */
    public List<Note> notes(Filter filter, Predicate<Note> test, int limit) {
        List<Note> newest = notes(filter, limit);
        List<Note> passed = newest.stream().filter(test).toList();
        if (passed.size() == limit || count(filter) == newest.size()) return passed;
        return stream(filter).filter(test).limit(limit).toList();
    }

    public Optional<Note> newest(Filter filter) {
        return notes(filter, 1).stream().findFirst();
    }

    /** Whether any version of the note is here, on whatever shelf. */
    public boolean holds(NoteId id) {
        return !first(Filter.ANY, List.of(id), 1).isEmpty();
    }

    /** The first of these ids whose notes pass. */
    List<NoteId> first(Filter filter, List<NoteId> ids, int limit) {
        if (ids.isEmpty()) return ids;
        List<Predicate<NoteId>> tests =
                segments.stream().map(segment -> segment.ids(filter)).toList();
        return ids.stream()
                .filter(id -> tests.stream().anyMatch(test -> test.test(id)))
                .limit(limit)
                .toList();
    }

    /** Works something out once for this moment of the index. Each type of key must go with one type of value. */
    public <T> T remembered(Object key, Supplier<T> work) {
        return answers.get(key, work);
    }

    /**
     * The note that a person means by an id, its start or a file's name. Of several versions, the live or latest one.
     */
    public Note named(String given) {
        String id = Text.lower(given.strip().replaceAll("^\\[|]$", ""));
        List<Note> found = notes(Filter.ANY.id(new NoteId(id)));
        if (found.isEmpty() && id.length() >= 4 && id.length() <= 128) {
            // A whole session id also names its record, whose id starts with the same 8 characters.
            String start = id.length() > 13 ? id.substring(0, 8) : id;
            found = stream(Filter.ANY.among(ID, values(ID, start)))
                    .filter(note -> start.equals(id) || id.equalsIgnoreCase(sessionOf(note)))
                    .toList();
        }
        if (found.isEmpty())
            found = notes(Filter.ANY.among(FILE_NAME, Set.of(id.replaceFirst("\\.(md|markdown)$", ""))));
        List<String> ids = found.stream()
                .map(note -> note.id().value())
                .distinct()
                .limit(8)
                .toList();
        if (ids.size() > 1)
            throw new CribException(
                    "\"" + given + "\" could mean several notes. Use one of: " + String.join(", ", ids) + ".");
        return found.stream()
                .max(comparing(Note::isLive)
                        .thenComparing(note -> note.shelf() != Shelf.REPLACED)
                        .thenComparing(Note::path))
                .orElseThrow(() -> new CribException(
                        "No note has the id \"" + given + "\". Find it with `crib search` or `crib list`."));
    }

    private static String sessionOf(Note note) {
        return note.provenance().session().map(SessionId::value).orElse("");
    }

    /** The newest notes whose text holds a phrase. */
    public List<Note> holding(Filter filter, String phrase) {
        List<List<String>> phrases = List.of(Word.sequence(phrase));
        return newest(segment -> segment.listed(segment.searching(filter.with(Mark.NOTE), phrases)), REMEMBERED);
    }

    /** From the project's latest sessions that search can find. */
    public Remarks remarks(Scope project) {
        return remembered(Map.entry(Documents.REMARKS, project), () -> {
            Filter sessions = Filter.SEARCHABLE.scope(project);
            return new Remarks(sorted(segment -> segment.withRemarks(sessions))
                    .limit(Remarks.MOST_STRETCHES)
                    .flatMap(stretch -> stretch.remarks().stream())
                    .limit(Remarks.MOST)
                    .toList());
        });
    }

    public Optional<Note> at(Path file) {
        return segments.stream().flatMap(segment -> segment.at(file).stream()).findFirst();
    }

    /** The topics in use among the filter's notes, each with its number of them. */
    public SortedMap<String, Integer> topics(Filter filter) {
        return counts(TOPIC, filter);
    }

    /** The branches that have notes of their own among the filter's. */
    public Set<String> branches(Filter filter) {
        Filter own = filter.with(Mark.ON_BRANCH);
        return remembered(List.of(BRANCH, filter), () -> counts(BRANCH, own)).keySet();
    }

    private SortedMap<String, Integer> counts(String field, Filter filter) {
        var counts = new TreeMap<String, Integer>();
        segments.forEach(segment ->
                segment.values(field, filter).forEach((value, count) -> counts.merge(value, count, Integer::sum)));
        return counts;
    }

    /** The note that a search found. A part of a conversation holds its record as it was then, so that is looked up. */
    Note found(int document) {
        LeafReaderContext leaf = leafOf(document);
        Segment segment = segments.get(leaf.ord);
        Note note = segment.note(document - leaf.docBase);
        return segment.isNote(document - leaf.docBase) ? note : at(note.path()).orElse(note);
    }

    String passage(int document) {
        LeafReaderContext leaf = leafOf(document);
        Segment segment = segments.get(leaf.ord);
        return Io.get(() -> segment.content(document - leaf.docBase)).utf8ToString();
    }

    /** The documents of the filter's notes that hold each phrase, given as a sequence of terms. */
    FixedBitSet documents(Filter filter, List<List<String>> phrases) {
        return remembered(List.of(filter, phrases), () -> joined(segment -> segment.searching(filter, phrases)));
    }

    /** How many more blocks there are than notes, up to a number that a search can afford to look past. */
    int parts() {
        Set<String> parts = Set.of(PART);
        return remembered(
                PART, () -> Math.min(sum(segment -> segment.marked(parts).cardinality()), 30));
    }

    /** The last document of every block, deleted ones too. A note's passages lie between it and the one before. */
    FixedBitSet blockEnds() {
        return remembered(Mark.NOTE, () -> joined(segment -> segment.marked(BLOCK_ENDS)));
    }

    /** The blocks that the index holds for a file. */
    Set<String> blocks(Path file) {
        return values(BLOCK, Documents.block(file, ""));
    }

    /** The fingerprint of each indexed file at or below a path. */
    Map<Path, Long> fingerprints(Path root) {
        var known = new HashMap<Path, Long>();
        segments.forEach(segment -> segment.addFingerprints(root, known));
        return known;
    }

    private Set<String> values(String field, String prefix) {
        return segments.stream()
                .flatMap(segment -> segment.values(field, prefix).stream())
                .collect(toSet());
    }

    private int sum(ToIntFunction<Segment> count) {
        return segments.stream().mapToInt(count).sum();
    }

    private FixedBitSet joined(Function<Segment, FixedBitSet> documents) {
        var found = new FixedBitSet(reader.maxDoc());
        for (LeafReaderContext leaf : reader.leaves()) {
            FixedBitSet own = documents.apply(segments.get(leaf.ord));
            FixedBitSet.orRange(own, 0, found, leaf.docBase, own.length());
        }
        return found;
    }

    private List<Note> newest(Function<Segment, List<Listed>> listing, int limit) {
        return sorted(listing).limit(limit).map(Listed::note).toList();
    }

    private Stream<Listed> sorted(Function<Segment, List<Listed>> listing) {
        var all = new ArrayList<Listed>();
        segments.forEach(segment -> all.addAll(listing.apply(segment)));
        all.sort(comparingLong(listed -> -listed.updated));
        return all.stream();
    }

    private LeafReaderContext leafOf(int document) {
        return reader.leaves().get(ReaderUtil.subIndex(document, reader.leaves()));
    }
}
