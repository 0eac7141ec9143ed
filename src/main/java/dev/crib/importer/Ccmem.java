package dev.crib.importer;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.disk.Io;
import dev.crib.store.Body;
import dev.crib.store.FrontMatter;
import dev.crib.store.Kind;
import dev.crib.text.CribException;
import dev.crib.text.Dates;
import dev.crib.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads ccmem's memories. A model wrote them, so any field may be missing. */
final class Ccmem {
    private static final Map<String, Kind> KINDS =
            Map.of("preference", Kind.PREFERENCE, "correction", Kind.CORRECTION, "negative", Kind.RULE);

    private Ccmem() {}

    static Harvest read(List<Path> roots) {
        var harvest = new Harvest("ccmem");
        roots.stream()
                .flatMap(root -> Stream.of("global", "projects", "archive")
                        .flatMap(scope -> Io.files(root.resolve("memories").resolve(scope)).stream()))
                .filter(file -> Io.name(file).endsWith(".json"))
                .forEach(file -> harvest.from(file, text -> Stream.of(memory(file, Json.lenient(text)))));
        return harvest;
    }

    private static Found memory(Path file, ObjectNode memory) {
        JsonNode content = memory.path("content");
        JsonNode metadata = memory.path("metadata");
        String text = Stream.of(content.asText(""), Json.text(content, "description"), Json.text(content, "action"))
                .filter(part -> !part.isBlank())
                .distinct()
                .collect(joining("\n\n"));
        if (text.isEmpty() && Json.text(content, "title").isEmpty())
            throw new CribException("it is not a memory in JSON");
        Body body = new Body(text.isEmpty() ? Json.text(content, "title") : text)
                .withItems("Examples", Json.strings(content.path("examples")))
                .withItems("Evidence", memory.path("evidence").findValuesAsText("description"));
        Instant created = Dates.parse(Json.text(metadata, "created_at")).orElseGet(() -> new Page(file, "").date());
        FrontMatter note = Found.note(
                        KINDS.getOrDefault(Json.text(memory, "type"), Kind.FACT),
                        Json.text(content, "title"),
                        body.text(),
                        created)
                .with("confidence", Json.text(metadata, "confidence"))
                .with("uses", Json.text(metadata, "access_count"))
                .with("reinforced", Json.text(metadata, "positive_reinforcement"))
                .with("weakened", Json.text(metadata, "negative_reinforcement"))
                .with(
                        "keywords",
                        Stream.concat(
                                        Json.strings(memory.path("triggers").path("keywords")).stream(),
                                        Json.strings(memory.path("tags")).stream())
                                .distinct()
                                .toList())
                .with("files", Json.strings(memory.path("triggers").path("files")))
                .with(
                        "status",
                        Set.of(Found.ARCHIVED, Found.SUPERSEDED).contains(Json.text(metadata, "status"))
                                ? Json.text(metadata, "status")
                                : "");
        boolean global = memory.path("scope")
                .path("type")
                .asText(Io.name(Io.parent(file)))
                .equals("global");
        Path folder = Path.of(Json.text(memory.path("scope"), "path"));
        if (global) return Found.global(note);
        return folder.isAbsolute() && Files.isDirectory(folder)
                ? Found.in(Optional.of(folder), note)
                : Found.named("", note.with("project", folder.toString()));
    }
}
