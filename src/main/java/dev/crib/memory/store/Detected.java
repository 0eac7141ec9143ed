package dev.crib.memory.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Json;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;

/** Writes notes that Crib has detected. Their ids come from what was detected, so detecting twice counts once. */
public record Detected(NoteStore store, Catalog catalog, String project) {
    public Path file(Kind kind, String id) {
        return store.folder(project).resolve(kind.folder()).resolve(kind + "-" + id + ".md");
    }

    /** Also true if it has been forgotten or purged, which must last. */
    public boolean isKnown(Kind kind, String id) {
        return Files.exists(file(kind, id))
                || catalog.count(Filter.ANY.ids(Set.of(id))) > 0
                || new Tombstones(store).purged(id).isPresent();
    }

    public Note write(Kind kind, String id, FrontMatter content) {
        return store.put(file(kind, id), content);
    }

    public static FrontMatter draft(
            Kind kind, String id, String title, Instant time, String origin, String session, String record) {
        ObjectNode source = session.isEmpty()
                ? Json.object()
                : Json.object().put("session", session).put("uuid", record);
        return FrontMatter.empty()
                .with("id", id)
                .with("kind", kind.toString())
                .with("title", title)
                .with("created", time)
                .with("updated", time)
                .with("origin", origin)
                .with("source", source)
                .with("detected", true);
    }
}
