package dev.crib.memory.search;

import static java.util.Objects.requireNonNull;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Locks;
import dev.crib.base.system.Problems;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Ids;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Shelf;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFileNames;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.jspecify.annotations.Nullable;

/** Keeps the index equal to the files. Whichever process holds the index lock writes it, and tells the listener. */
public final class Index {
    /** Raise it with any change to what is indexed, and every index is rebuilt. */
    private static final String VERSION = "2";

    /** What the names of the problems with files that cannot be read start with. */
    public static final String UNREADABLE = "read-";

    private static final int BATCH = 1000;

    /** An update of this many files or fewer may have a hook waiting for it. */
    public static final int FEW = 8;

    private static final int SEGMENTS_AT_REST = 4;
    private static final int MOST_SEGMENTS = 16;

    private final Path folder;
    private final Path lock;
    private final Sources sources;
    private final Problems problems;
    private final Consumer<List<Change>> listener;
    private @Nullable DirectoryReader reader;
    private @Nullable Catalog catalog;
    private BooleanSupplier isLatest = () -> false;

    /** A dry run reads the files as they are too, but its index is a copy in memory, and tells nobody. */
    private final boolean preview;

    public Index(NoteStore store, Sources sources, Problems problems, Consumer<List<Change>> listener) {

        this.preview = store.disk().isPreview();
        this.folder = store.layout().state("index-" + VERSION);
        this.lock = store.layout().local("index.lock");
        this.sources = sources;
        this.problems = problems;
        this.listener = listener;
    }

    /** The index as it is now, built first if there is none. */
    public Catalog catalog() {
        return open().orElseGet(() -> {
            reconcile();
            return open().orElseThrow(() -> new CribException(
                    "The index in " + folder + " cannot be read. Delete that folder, and it is rebuilt."));
        });
    }

    /**
     * Does work that reads the index. If damage to that fails it, rebuilds it and, if it is {@code repeatable}, tries
     * again.
     */
    public <T> T repairing(Supplier<T> work, BooleanSupplier repeatable) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            if (e instanceof CribException || !Files.exists(folder) || !repair() || !repeatable.getAsBoolean()) throw e;
            return work.get();
        }
    }

    public void updateRepairing(Collection<Path> paths) {
        Supplier<Boolean> work = () -> {
            update(paths);
            return true;
        };
        repairing(work, () -> true);
    }

    /** Like {@link #reconcile}, and it also finds damage that reading would not show. */
    public void verify() {
        if (!repair()) reconcile();
    }

    /** Rebuilds the index if its checksums are wrong, and says whether it did. */
    private boolean repair() {
        if (isSound()) return false;
        rebuild();
        return true;
    }

    public boolean isSound() {
        return Locks.get(lock, () -> {
            try (var directory = new CacheDirectory(folder);
                    var fresh = DirectoryReader.open(directory)) {
                for (LeafReaderContext leaf : fresh.leaves()) leaf.reader().checkIntegrity();
                return true;
            } catch (IOException | RuntimeException _) {
                return false;
            }
        });
    }

    /** Starts from nothing, which also removes every trace of purged text. */
    public void rebuild() {
        if (preview) preview(Optional.empty(), stale(Optional.empty(), everything()));
        else {
            Locks.run(lock, this::deleteAll);
            reconcile();
        }
    }

    /** An earlier release's index holds the same text. */
    private void deleteAll() {
        Io.list(Io.parent(folder)).stream()
                .filter(entry -> Io.name(entry).startsWith("index-"))
                .forEach(Disk.SCRATCH::delete);
    }

    private List<Path> everything() {
        return List.of(requireNonNull(folder.getRoot()));
    }

    /** Compares every note's file with the index. */
    public void reconcile() {
        update(everything());
        if (!preview) mergeIfOver(MOST_SEGMENTS);
    }

    /**
     * Does the merges that small updates leave undone, since every segment slows a search. Says whether there were any.
     */
    public boolean compact() {
        return mergeIfOver(SEGMENTS_AT_REST);
    }

    private boolean mergeIfOver(int segments) {
        if (open().map(opened -> opened.reader().leaves().size()).orElse(0) <= segments) return false;
        return Locks.get(lock, () -> open().isPresent() && Io.get(this::merge));
    }

    private boolean merge() throws IOException {
        try (var directory = new CacheDirectory(folder);
                var writer = new IndexWriter(directory, configuration(false))) {
            writer.maybeMerge();
            boolean merged = writer.hasUncommittedChanges();
            if (merged) writer.commit();
            return merged;
        }
    }

    /** Brings the index up to date at and below these paths. They are hints: each is compared with the disk. */
    private void update(Collection<Path> paths) {
        if (paths.isEmpty()) return;
        boolean fresh = open().isEmpty();
        List<Path> roots = fresh
                ? everything()
                : paths.stream().map(Conversation::recordOf).distinct().toList();
        Map<Path, Long> fingerprints = stale(open(), roots);
        if (preview) {
            if (fresh || !fingerprints.isEmpty()) preview(open(), fingerprints);
            return;
        }
        List<Path> stale = List.copyOf(fingerprints.keySet());
        // In batches, so that a long run keeps its progress when killed, and lets other writers in.
        for (int from = 0; from < stale.size() || (fresh && from == 0); from += BATCH) {
            List<Path> batch = stale.subList(from, Math.min(from + BATCH, stale.size()));
            if (from > 0) LockSupport.parkNanos(5_000_000);
            List<Change> changes = Locks.get(lock, () -> Io.get(() -> write(batch, fresh)));
            if (!changes.isEmpty()) listener.accept(changes);
        }
    }

    /** Each file that differs from the index, with its fingerprint; 0 if it is gone. */
    private Map<Path, Long> stale(Optional<Catalog> indexed, List<Path> roots) {
        var stale = new HashMap<Path, Long>();
        for (Path root : roots) {
            Map<Path, Long> known =
                    indexed.map(opened -> opened.fingerprints(root)).orElseGet(HashMap::new);
            sources.scan(root).forEach((file, fingerprint) -> {
                if (!fingerprint.equals(known.remove(file))) stale.put(file, fingerprint);
            });
            known.keySet().forEach(file -> stale.put(file, 0L));
        }
        return stale;
    }

    private List<Change> write(List<Path> batch, boolean rebuilding) throws IOException {
        Optional<Catalog> before = open();
        Map<Path, Long> stale = stale(before, batch);
        if (stale.isEmpty() && before.isPresent()) return List.of();
        if (before.isEmpty()) deleteAll();
        Disk.createFolder(folder);
        try (var directory = new CacheDirectory(folder);
                var writer = new IndexWriter(directory, configuration(stale.size() <= FEW))) {
            return write(writer, before, stale, rebuilding);
        }
    }

    private synchronized void preview(Optional<Catalog> before, Map<Path, Long> stale) {
        Io.run(() -> {
            var copy = new ByteBuffersDirectory();
            try (var writer = new IndexWriter(copy, configuration(true))) {
                writer.addIndexes(before.stream()
                        .flatMap(old -> old.reader().leaves().stream())
                        .map(leaf -> (CodecReader) leaf.reader())
                        .toArray(CodecReader[]::new));
                write(writer, before, stale, false);
            }
            catalog = new Catalog(DirectoryReader.open(copy), null);
            isLatest = () -> true;
        });
    }

    private List<Change> write(IndexWriter writer, Optional<Catalog> before, Map<Path, Long> stale, boolean rebuilding)
            throws IOException {
        Stream<Path> files = stale.size() > FEW ? stale.keySet().parallelStream() : stale.keySet().stream();
        List<Change> changes = files.map(file -> new Change(
                        file,
                        before.flatMap(old -> old.at(file)),
                        Io.get(() -> index(writer, before, file, stale.getOrDefault(file, 0L))),
                        rebuilding))
                .filter(change -> change.before().isPresent() || change.after().isPresent())
                .toList();
        // Merges that the commit itself set off would come after it, and be thrown away.
        writer.flush();
        writer.commit();
        return changes;
    }

    private Optional<Note> index(IndexWriter writer, Optional<Catalog> before, Path file, long fingerprint)
            throws IOException {
        Optional<Note> note = read(file);
        Set<String> outdated = new HashSet<>(before.map(old -> old.blocks(file)).orElse(Set.of()));
        List<Conversation.Part> parts = note.map(Index::conversation).orElse(List.of());
        for (Conversation.Part part : parts.subList(0, Math.max(0, parts.size() - 1))) {
            if (!outdated.remove(Documents.block(file, part.name())))
                writer.addDocuments(Documents.ofPart(note.orElseThrow(), part));
        }
        for (String block : outdated) writer.deleteDocuments(new Term(Documents.BLOCK, block));
        List<Conversation.Entry> latest =
                parts.isEmpty() ? List.of() : parts.getLast().entries().get();
        if (note.isPresent()) writer.addDocuments(Documents.of(note.get(), fingerprint, latest));
        else if (fingerprint != 0) writer.addDocument(Documents.unreadable(file, fingerprint));
        return note;
    }

    /** One unreadable file is reported, and the rest go on. */
    private Optional<Note> read(Path file) {
        var loaded = new ArrayList<Note>();
        Runnable load = () -> sources.place(file)
                .flatMap(place -> NoteStore.read(file, place))
                .ifPresent(note -> loaded.add(note.redacted()));
        problems.attempt(UNREADABLE + Ids.hash(file.toString()), "A note cannot be read", load);
        return loaded.stream().findFirst();
    }

    private static List<Conversation.Part> conversation(Note note) {
        boolean searched = note.kind() == Kind.SESSION && Shelf.SEARCHABLE.contains(note.shelf());
        return searched ? Conversation.parts(Conversation.fileOf(note)) : List.of();
    }

    private static IndexWriterConfig configuration(boolean quick) {
        var merges = new TieredMergePolicy()
                .setSegmentsPerTier(3)
                .setMaxMergedSegmentMB(quick ? 0.2 : 64)
                .setFloorSegmentMB(quick ? 0.02 : 4);
        return new IndexWriterConfig()
                .setMergeScheduler(new SerialMergeScheduler())
                .setMergePolicy(merges)
                .setMaxFullFlushMergeWaitMillis(0)
                .setCommitOnClose(false);
    }

    /** Empty if there is no index, or it is damaged. */
    private synchronized Optional<Catalog> open() {
        if (catalog != null && isLatest.getAsBoolean()) return Optional.of(catalog);
        // Another process may delete an old commit's files between the listing and the read.
        for (int attempt = 0; attempt < 3; attempt++) {
            try {
                long generation =
                        SegmentInfos.getLastCommitGeneration(Io.names(folder).toArray(String[]::new));
                if (generation < 0) break;
                Path commit = commitFile(generation);
                File next = commitFile(generation + 1).toFile();
                long fingerprint = Io.fingerprint(commit);
                DirectoryReader changed = reader == null ? null : DirectoryReader.openIfChanged(reader);
                reader = changed != null ? changed : DirectoryReader.open(new CacheDirectory(folder));
                catalog = new Catalog(reader, catalog);
                isLatest = () -> fingerprint != 0 && !next.exists() && Io.fingerprint(commit) == fingerprint;
                return Optional.of(catalog);
            } catch (IOException | RuntimeException _) {
                reader = null;
            }
        }
        reader = null;
        catalog = null;
        return Optional.empty();
    }

    private Path commitFile(long generation) {
        return folder.resolve(IndexFileNames.fileNameFromGeneration(IndexFileNames.SEGMENTS, "", generation));
    }
}
