package dev.crib.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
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
public record Tombstones(Layout layout) {
    /** {@code records} are the transcript records that it held, which must not return through a fork or a model. */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Tombstone(Instant purged, List<String> records) {}

    public void add(Transaction tx, NoteId id, Collection<String> records) {
        tx.writeFile(file(id), (Json.write(new Tombstone(tx.now(), List.copyOf(records))) + "\n").getBytes(UTF_8));
    }

    public Optional<Instant> purged(NoteId id) {
        Path file = file(id);
        if (!Files.exists(file)) return Optional.empty();
        return Io.json(file, Tombstone.class).map(Tombstone::purged).or(() -> Optional.of(Io.modified(file)));
    }

    public boolean holds(NoteId id) {
        return Files.exists(file(id));
    }

    public List<NoteId> ids() {
        return Io.list(folder()).stream().map(Io::stem).map(NoteId::new).toList();
    }

    public Set<String> records() {
        return Io.list(folder()).stream()
                .flatMap(file -> Io.json(file, Tombstone.class).stream())
                .flatMap(tombstone -> tombstone.records().stream())
                .collect(toSet());
    }

    /** A project's id is hashed, because it holds the project's name. */
    public static NoteId of(Scope project) {
        return new NoteId("project-" + Ids.hash(project.id()));
    }

    private Path file(NoteId id) {
        return folder().resolve(id + ".json");
    }

    private Path folder() {
        return layout.memory().resolve("purged");
    }
}
