package dev.crib.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.crib.config.Layout;
import dev.crib.disk.Io;
import dev.crib.store.Conversation;
import dev.crib.store.FrontMatter;
import dev.crib.store.Note;
import dev.crib.store.Place;
import dev.crib.store.Tombstones;
import dev.crib.text.CribException;
import dev.crib.text.Text;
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
record Deletions(Table table, Mirror mirror, Layout layout, Tombstones tombstones) {
    private static final int SUSPICIOUS_IN_A_SUBFOLDER = 3;

    void check(Map<String, Version> base, LocalFiles local) {
        List<String> gone = base.keySet().stream()
                .filter(name -> !local.versions.containsKey(name)
                        && !local.heldBack.containsKey(name)
                        && table.local(name).isPresent())
                .toList();
        if (gone.isEmpty()) return;
        Set<Version> present = Set.copyOf(local.versions.values());
        Set<String> presentNames = local.versions.keySet().stream()
                .filter(name -> name.contains("/archive/"))
                .map(Deletions::fileName)
                .collect(toSet());
        Map<String, Long> lost = gone.stream()
                .filter(name -> !present.contains(base.get(name))
                        && !presentNames.contains(fileName(name))
                        && !fileName(name).equals(Place.PROJECT)
                        && !isPurged(name, base.get(name)))
                .flatMap(Deletions::folders)
                .collect(groupingBy(folder -> folder, TreeMap::new, counting()));
        Set<String> inUse = Stream.concat(local.versions.keySet().stream(), local.heldBack.keySet().stream())
                .flatMap(Deletions::folders)
                .collect(toSet());
        lost.forEach((folder, count) -> table.row(folder)
                .filter(_ -> !inUse.contains(folder))
                .ifPresent(row -> {
                    Path path = row.local()
                            .resolve(folder.substring(Math.min(row.name().length() + 1, folder.length())));
                    boolean whole = folder.equals(row.name());
                    if (whole
                            ? count > 1 || !Files.exists(path)
                            : !row.runs()
                                    && (count >= SUSPICIOUS_IN_A_SUBFOLDER || (count > 1 && !Files.exists(path)))) {
                        throw new CribException(
                                path + " is missing or empty, and held " + Text.count(count, "file")
                                        + ", so nothing was synced. `crib recover` brings them back; `crib sync --allow-deletions` deletes them everywhere.");
                    }
                }));
    }

    boolean isPurged(String name, @Nullable Version version) {
        if (!name.startsWith(Table.MEMORY + "/") || name.startsWith(Table.PURGED)) return false;
        Path file = layout.root().resolve(name);
        if (!Conversation.recordOf(file).equals(file))
            return tombstones.purged(Io.stem(file)).isPresent();
        return noteId(name, mirror.read(version)).flatMap(tombstones::purged).isPresent();
    }

    Optional<String> noteId(String name, Optional<byte[]> content) {
        Path file = layout.root().resolve(name);
        return Place.of(layout, file)
                .flatMap(place -> content.map(
                        bytes -> Note.of(file, place, FrontMatter.parse(new String(bytes, UTF_8)), Instant.EPOCH)
                                .id()));
    }

    private static Stream<String> folders(String name) {
        return IntStream.range(0, name.length())
                .filter(at -> name.charAt(at) == '/')
                .mapToObj(at -> name.substring(0, at));
    }

    private static String fileName(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }
}
