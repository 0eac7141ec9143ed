package dev.crib.feature.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Redactor;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Transaction;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** This machine's side of a sync: each travelling file's version, and careful writes to them. */
final class LocalFiles {
    private static final int LARGEST = 32 << 20;
    private static final int BACKUPS_KEPT = 50;
    private static final Pattern CACHED = Pattern.compile("-?\\d+ [0-9a-f]{40}:[0-7]{6}");

    final Map<String, FileVersion> versions = new HashMap<>();

    /** Files that stay here, with the reason. */
    final Map<String, String> heldBack = new TreeMap<>();

    private final SyncScope scope;
    private final NoteStore store;
    private final Path backups;

    LocalFiles(SyncScope scope, NoteStore store) {
        this.scope = scope;
        this.store = store;
        this.backups = store.layout().local("backups/sync").resolve(Dates.fileStamp(store.now()));
        scan();
    }

    /** Only files that have changed since the last scan are read. */
    private void scan() {
        Path cacheFile = store.layout().state("sync-files");
        var cache = new HashMap<String, String>();
        for (String line : Io.text(cacheFile).lines().toList()) {
            String[] parts = line.split("\t", 2);
            if (parts.length == 2 && CACHED.matcher(parts[1]).matches()) cache.put(parts[0], parts[1]);
        }
        var fresh = new HashMap<String, String>();
        // A file can change again within the tick of its time stamp.
        Instant settled = store.now().minusSeconds(2);
        for (SyncScope.Row row : scope.rows()) {
            for (Path file : Io.files(row.local())) {
                String name = row.name()
                        + file.toString().substring(row.local().toString().length());
                if (scope.local(name).isEmpty()) continue;
                String fingerprint = (Io.fingerprint(file) + (row.runs() && Files.isExecutable(file) ? 1 : 0)) + " ";
                String known = cache.getOrDefault(name, "");
                Optional<FileVersion> version = known.startsWith(fingerprint)
                        ? Optional.of(FileVersion.parse(known.substring(fingerprint.length())))
                        : examine(name, file);
                version.ifPresent(found -> versions.put(name, found));
                if (known.startsWith(fingerprint)) fresh.put(name, known);
                else if (version.isPresent() && Io.modified(file).isBefore(settled))
                    fresh.put(name, fingerprint + version.get());
            }
        }
        if (fresh.equals(cache)) return;
        Stream<String> lines = fresh.entrySet().stream().map(entry -> entry.getKey() + "\t" + entry.getValue() + "\n");
        store.disk().scratch().write(cacheFile, lines.collect(joining()));
    }

    private Optional<FileVersion> examine(String name, Path file) {
        try {
            if (scope.isLinked(name, file)) throw new CribException("it is a link");
            if (Io.size(file) > LARGEST) throw new CribException("it is over " + (LARGEST >> 20) + " MB");
            Optional<byte[]> content = read(name);
            if (content.isPresent() && Redactor.holdsSecret(new String(content.get(), UTF_8)))
                throw new CribException("it holds what looks like a secret");
            return content.map(bytes -> version(name, bytes));
        } catch (CribException | UncheckedIOException e) {
            heldBack.put(name, CribException.describe(e));
            return Optional.empty();
        }
    }

    /** Lets a note that was made after the scan travel in the same sync. */
    void include(Note note) {
        String name = store.layout().root().relativize(note.path()).toString();
        if (scope.local(name).isPresent())
            examine(name, note.path()).ifPresent(version -> versions.putIfAbsent(name, version));
    }

    /** The bytes that were scanned; empty if the file has changed since. */
    Optional<byte[]> content(String name) {
        return read(name).filter(bytes -> version(name, bytes).equals(versions.get(name)));
    }

    /** Writes or, given nothing, deletes a file, after backing it up. False if it has changed since the scan. */
    boolean replace(String name, Optional<byte[]> content, boolean executable) {
        Path file = scope.local(name).orElseThrow();
        return store.transact(tx -> {
            if (scope.isLinked(name, file)
                    || Files.isDirectory(file)
                    || !read(name).map(bytes -> version(name, bytes)).equals(Optional.ofNullable(versions.get(name))))
                return false;
            Optional<byte[]> written = name.equals(scope.settings)
                    ? Optional.of(scope.agent.settingsWith(content.orElse(new byte[0])))
                    : content;
            backUp(tx, name, file);
            written.ifPresentOrElse(bytes -> tx.writeFile(file, bytes), () -> tx.destroy(file));
            if (scope.runs(name) && written.isPresent() && Files.isExecutable(file) != executable)
                file.toFile().setExecutable(executable, executable);
            if (content.isEmpty()) versions.remove(name);
            else versions.put(name, FileVersion.of(content.get(), scope.runs(name) && executable));
            return true;
        });
    }

    /** A note's earlier version goes to the store's archive, where {@code restore} and a purge both find it. */
    private void backUp(Transaction tx, String name, Path file) {
        if (!Files.exists(file)) return;
        if (file.startsWith(store.layout().memory())) {
            NoteLocation.of(store.layout(), file)
                    .filter(location -> !location.name().startsWith(Kind.SESSION.folder() + "/"))
                    .ifPresent(
                            location -> tx.keepVersion(location, Io.bytes(file).orElseThrow()));
            return;
        }
        Io.list(Io.parent(backups)).reversed().stream().skip(BACKUPS_KEPT).forEach(store.disk()::delete);
        store.disk().write(backups.resolve(name), Io.bytes(file).orElseThrow());
    }

    private Optional<byte[]> read(String name) {
        Optional<byte[]> content = Io.bytes(scope.local(name).orElseThrow());
        return name.equals(scope.settings) ? content.flatMap(scope.agent::portableSettings) : content;
    }

    private FileVersion version(String name, byte[] content) {
        boolean runs = scope.runs(name) && !name.equals(scope.settings);
        return FileVersion.of(
                content, runs && Files.isExecutable(scope.local(name).orElseThrow()));
    }
}
