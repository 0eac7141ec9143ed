package dev.crib.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What has been purged. A tombstone holds ids and a time, never content. */
public final class Tombstones {
    private final NoteStore store;
    private final Path folder;

    public Tombstones(NoteStore store) {
        this.store = store;
        this.folder = store.layout().memory().resolve("purged");
    }

    /** {@code records} are a session's transcript records, which must not return through a fork of it. */
    public void add(String id, Collection<String> records) {
        ObjectNode tombstone = Json.object().put("purged", Dates.stamp(Instant.now()));
        if (!records.isEmpty()) tombstone.set("records", Json.array(records));
        store.writeFile(file(id), (tombstone + "\n").getBytes(UTF_8));
    }

    public Optional<Instant> purged(String id) {
        return Files.exists(file(id))
                ? Dates.parse(Json.text(Io.json(file(id)), "purged")).or(() -> Optional.of(Io.modified(file(id))))
                : Optional.empty();
    }

    public List<String> ids() {
        return Io.list(folder).stream().map(Io::stem).toList();
    }

    public Set<String> records() {
        return Io.list(folder).stream()
                .flatMap(file -> Json.strings(Io.json(file).path("records")).stream())
                .collect(toSet());
    }

    /** A project's id is hashed, because it holds the project's name. */
    public static String ofProject(String project) {
        return "project-" + Ids.hash(project);
    }

    private Path file(String id) {
        return folder.resolve(id + ".json");
    }
}
