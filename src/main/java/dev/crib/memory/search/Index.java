package dev.crib.memory.search;

import static java.util.Objects.requireNonNull;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Locks;
import dev.crib.base.system.Problems;
import dev.crib.base.text.CribException;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.NoteStore;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFileNames;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.jspecify.annotations.Nullable;

/** Keeps the index equal to the files. Whichever process holds the index lock writes it, and tells the listener. */
public final class Index {
    /** Raise it with any change to what is indexed, and every index is rebuilt. */
    private static final String VERSION = "3";

    /** What the names of the problems with files that cannot be read start with. */
    public static final String UNREADABLE = "read-";

    private static final int BATCH = 1000;

    /** An update of this many files or fewer may have a hook waiting for it. */
    public static final int FEW = 8;

    private static final int SEGMENTS_AT_REST = 4;
    private static final int MOST_SEGMENTS = 16;

    private final Path folder;
    private final Path lock;
    private final Indexer indexer;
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
        this.indexer = new Indexer(sources, problems);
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
        if (preview) preview(Optional.empty(), indexer.stale(Optional.empty(), everything()));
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
        Map<Path, Long> fingerprints = indexer.stale(open(), roots);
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

    private List<Change> write(List<Path> batch, boolean rebuilding) throws IOException {
        Optional<Catalog> before = open();
        Map<Path, Long> stale = indexer.stale(before, batch);
        if (stale.isEmpty() && before.isPresent()) return List.of();
        if (before.isEmpty()) deleteAll();
        Disk.createFolder(folder);
        try (var directory = new CacheDirectory(folder);
                var writer = new IndexWriter(directory, configuration(stale.size() <= FEW))) {
            return indexer.write(writer, before, stale, rebuilding);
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
                indexer.write(writer, before, stale, false);
            }
            catalog = new Catalog(DirectoryReader.open(copy), null);
            isLatest = () -> true;
        });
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
