package dev.crib.feature.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.CribException;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Tombstones;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells files that were deleted on purpose from a folder that has gone missing. */
record Deletions(SyncScope scope, Mirror mirror, Layout layout, Tombstones tombstones) {
    private static final int SUSPICIOUS_IN_A_SUBFOLDER = 3;

    void check(Map<String, FileVersion> base, LocalFiles local) {
        List<String> gone = base.keySet().stream()
                .filter(name -> !local.versions.containsKey(name)
                        && !local.heldBack.containsKey(name)
                        && scope.local(name).isPresent())
                .toList();
        if (gone.isEmpty()) return;
        Set<FileVersion> present = Set.copyOf(local.versions.values());
        Set<String> presentNames = local.versions.keySet().stream()
                .filter(name -> name.contains("/archive/"))
                .map(Text::fileName)
                .collect(toSet());
        Map<String, Long> lost = gone.stream()
                .filter(name -> !present.contains(base.get(name))
                        && !presentNames.contains(Text.fileName(name))
                        && !Text.fileName(name).equals(NoteLocation.PROJECT)
                        && !isPurged(name, base.get(name)))
                .flatMap(Deletions::folders)
                .collect(groupingBy(folder -> folder, TreeMap::new, counting()));
        Set<String> inUse = Stream.concat(local.versions.keySet().stream(), local.heldBack.keySet().stream())
                .flatMap(Deletions::folders)
                .collect(toSet());
        lost.forEach((folder, count) -> {
            if (!inUse.contains(folder)) scope.row(folder).ifPresent(row -> checkFolder(row, folder, count));
        });
    }

    private static void checkFolder(SyncScope.Row row, String folder, long lost) {
        Path path = row.resolve(folder);
        boolean missing = !Files.exists(path);
        boolean suspicious = folder.equals(row.name())
                ? lost > 1 || missing
                : !row.runs() && (lost >= SUSPICIOUS_IN_A_SUBFOLDER || (lost > 1 && missing));
        if (suspicious)
            throw new CribException(
                    path + " is missing or empty, and held " + Text.count(lost, "file")
                            + ", so nothing was synced. `crib recover` brings them back; `crib sync --allow-deletions` deletes them everywhere.");
    }

    boolean isPurged(String name, @Nullable FileVersion version) {
        if (!name.startsWith(SyncScope.MEMORY + "/") || name.startsWith(SyncScope.PURGED)) return false;
        Path file = layout.root().resolve(name);
        if (!Conversation.recordOf(file).equals(file)) return tombstones.holds(new NoteId(Io.stem(file)));
        return noteId(name, mirror.read(version)).flatMap(tombstones::purged).isPresent();
    }

    Optional<NoteId> noteId(String name, Optional<byte[]> content) {
        Path file = layout.root().resolve(name);
        Optional<NoteLocation> location = NoteLocation.of(layout, file);
        if (location.isEmpty() || content.isEmpty()) return Optional.empty();
        FrontMatter parsed = FrontMatter.parse(new String(content.get(), UTF_8));
        return Optional.of(Note.of(file, location.get(), parsed, Instant.EPOCH).id());
    }

    private static Stream<String> folders(String name) {
        return IntStream.range(0, name.length())
                .filter(at -> name.charAt(at) == '/')
                .mapToObj(at -> name.substring(0, at));
    }
}
