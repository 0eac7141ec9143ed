package dev.crib.feature.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.capture.SessionFiles;
import dev.crib.feature.context.InjectionLog;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Project;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that the page shows, as JSON. It comes from the index, so it is redacted. */
public record PageData(Catalog catalog, Confidence confidence, List<InjectionLog.Entry> injections) {
    private static final int LONGEST_BODY = 4000;
    private static final Pattern POSSIBLE_ID = Pattern.compile("[\\w-]{8,}");

    /** {@code health} gives a project's, if it is checked out on this machine. */
    public ObjectNode of(List<Project> projects, String current, Function<String, Optional<Health>> health) {
        List<Note> notes = catalog.notes(Filter.ANY);
        Set<String> ids = notes.stream().map(Note::id).collect(toSet());
        Map<Path, String> byPath = notes.stream().collect(toMap(Note::path, Note::id));
        ObjectNode data = Json.object()
                .put("written", Dates.day(Instant.now()).toString())
                .put("current", current);
        data.set(
                "notes",
                Json.arrayOf(notes.stream()
                        .map(note -> note(note).set("links", Json.array(links(note, ids, byPath))))));
        return data.set(
                "projects",
                Json.arrayOf(Stream.concat(
                        projects.stream().map(project -> project(project, health)),
                        Stream.of(Json.object().put("id", NoteLocation.GLOBAL).put("name", NoteLocation.GLOBAL)))));
    }

    private ObjectNode project(Project project, Function<String, Optional<Health>> health) {
        ObjectNode json = Json.object()
                .put("id", project.id())
                .put("name", project.name())
                .set("velocity", Velocity.of(catalog, project.id()).toJson());
        health.apply(project.id()).ifPresent(score -> json.set("health", score.toJson()));
        injections.stream()
                .filter(entry -> entry.project().equals(project.id()))
                .collect(groupingBy(
                        entry -> Dates.day(entry.time()).toString(),
                        TreeMap::new,
                        Collectors.summingInt(InjectionLog.Entry::tokens)))
                .forEach(json.putObject("tokens")::put);
        return json;
    }

    private ObjectNode note(Note note) {
        ObjectNode json = Json.object()
                .put("id", note.id())
                .put("scope", note.scope())
                .put("kind", note.kind().toString())
                .put("title", note.title())
                .put("topic", note.topic())
                .put("shelf", note.place().shelf().toString())
                .put("status", note.status())
                .put("branch", note.branch())
                .put("created", Dates.minute(note.created()))
                .put("updated", Dates.minute(note.updated()))
                .put("confidence", confidence.of(note))
                .put("body", Text.clip(note.content().body(), LONGEST_BODY));
        Dates.parseFileStamp(note.archivedAt()).ifPresent(time -> json.put("until", Dates.minute(time)));
        return json.set(
                "recurred",
                Json.array(confidence
                        .mistakes(note)
                        .map(time -> Dates.day(time).toString())
                        .toList()));
    }

    /** The notes that it names by id or by a Markdown link, and the session that it came from. */
    private static List<String> links(Note note, Set<String> ids, Map<Path, String> byPath) {
        String text = Text.clip(note.content().body(), LONGEST_BODY);
        Stream<String> named = Stream.concat(
                POSSIBLE_ID.matcher(text).results().map(MatchResult::group),
                Stream.of("supersedes", "repeats", "conflict_of").flatMap(key -> note.content().list(key).stream()));
        Stream<String> linked = note.links().stream()
                .flatMap(target -> Stream.ofNullable(
                        byPath.get(note.path().resolveSibling(target).normalize())));
        return Stream.of(named, linked, Stream.of(SessionFiles.id(note.session())))
                .flatMap(Function.identity())
                .filter(id -> ids.contains(id) && !id.equals(note.id()))
                .distinct()
                .toList();
    }
}
