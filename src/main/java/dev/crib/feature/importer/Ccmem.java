package dev.crib.feature.importer;

import static dev.crib.feature.importer.ImportedNote.ARCHIVED;
import static dev.crib.feature.importer.ImportedNote.SUPERSEDED;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Json;
import dev.crib.base.text.Key;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads ccmem's memories. A model wrote them, so any field may be missing. */
final class Ccmem {
    private static final Map<String, Kind> KINDS =
            Map.of("preference", Kind.PREFERENCE, "correction", Kind.CORRECTION, "negative", Kind.RULE);

    private Ccmem() {}

    static ImportSource read(List<Path> roots) {
        var source = new ImportSource("ccmem");
        for (Path root : roots) {
            Stream.of("global", "projects", "archive")
                    .flatMap(scope -> Io.files(root.resolve("memories", scope)).stream())
                    .filter(file -> Io.name(file).endsWith(".json"))
                    .forEach(file -> source.from(
                            file,
                            text -> prose(Json.lenient(text)).collect(joining("\n")),
                            text -> Stream.of(memory(file, Json.lenient(text)))));
        }
        return source;
    }

    /** The values that are sentences, and not ids, dates or types. */
    private static Stream<String> prose(JsonNode node) {
        return node.isContainerNode()
                ? node.valueStream().flatMap(Ccmem::prose)
                : Stream.of(node.asText()).filter(text -> !text.matches("[!-~]*"));
    }

    private static ImportedNote memory(Path file, ObjectNode memory) {
        JsonNode content = memory.path("content");
        JsonNode metadata = memory.path("metadata");
        String text = Stream.of(content.asText(""), Json.text(content, "description"), Json.text(content, "action"))
                .filter(part -> !part.isBlank())
                .distinct()
                .collect(joining("\n\n"));
        String title = Json.text(content, "title");
        if (text.isEmpty() && title.isEmpty()) throw new CribException("it is not a memory in JSON");
        Body body = new Body(text.isEmpty() ? title : text)
                .withItems("Examples", Json.strings(content.path("examples")))
                .withItems("Evidence", memory.path("evidence").findValuesAsText("description"));
        Instant created =
                Dates.parse(Json.text(metadata, "created_at")).orElseGet(() -> new SourcePage(file, "").date());
        var keywords = new LinkedHashSet<>(Json.strings(memory.at("/triggers/keywords")));
        keywords.addAll(Json.strings(memory.path("tags")));
        Kind kind = KINDS.getOrDefault(Json.text(memory, "type"), Kind.FACT);
        String status = Json.text(metadata, "status");
        FrontMatter note = ImportedNote.note(kind, title, body.text(), created)
                .with(Keys.CONFIDENCE, Json.text(metadata, "confidence"))
                .with(ImportedNote.USES, Json.text(metadata, "access_count"))
                .with(Key.text("reinforced"), Json.text(metadata, "positive_reinforcement"))
                .with(Key.text("weakened"), Json.text(metadata, "negative_reinforcement"))
                .with(Keys.KEYWORDS, List.copyOf(keywords))
                .with(Keys.FILES, Json.strings(memory.at("/triggers/files")))
                .with(Keys.STATUS, Set.of(ARCHIVED, SUPERSEDED).contains(status) ? status : "");
        boolean global =
                memory.at("/scope/type").asText(Io.name(Io.parent(file))).equals("global");
        Path folder = Path.of(Json.text(memory.path("scope"), "path"));
        if (global) return ImportedNote.global(note);
        return folder.isAbsolute() && Files.isDirectory(folder)
                ? ImportedNote.in(folder, note)
                : ImportedNote.named("", note.with(Importer.PROJECT, folder.toString()));
    }
}
