package dev.crib.entry.mcp;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.agent.Injection;
import dev.crib.app.Caller;
import dev.crib.app.Crib;
import dev.crib.base.system.Environment;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Message;
import dev.crib.feature.notes.Saver;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Hit;
import dev.crib.memory.search.Reading;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Note;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The tools that Claude is offered. Each call is a caller of its own, so it sees the store as it is then. */
final class Tools {
    private static final int LONGEST_ANSWER = 60_000;

    /** {@code parameters} is a JSON schema's "properties". */
    record Tool(
            String name,
            String description,
            boolean readOnly,
            String required,
            String parameters,
            BiFunction<Caller, JsonNode, String> action) {}

    private final Crib crib;

    Tools(Crib crib) {
        this.crib = crib;
    }

    List<Tool> all() {
        if (crib.environment.isSecondCopy()) return List.of();
        return List.of(
                new Tool(
                        "search",
                        "Search notes and past conversations of this project.",
                        true,
                        "query",
                        """
                        {"query": {"type": "string"}, "kind": {"type": "string", "description": "fact, preference, decision, rule, lesson, todo, handoff or session"},
                         "limit": {"type": "integer"}, "all_projects": {"type": "boolean"}}""",
                        this::search),
                new Tool("show", "Show a note or session record in full.", true, "id", """
                        {"id": {"type": "string"}, "conversation": {"type": "boolean", "description": "For a session, also what was said"}}""", this::show),
                new Tool(
                        "save", "Save one thing that later conversations should know.", false, "text", """
                        {"text": {"type": "string"}, "kind": {"type": "string", "description": "fact, preference, decision, rule or todo"},
                         "title": {"type": "string"}, "topic": {"type": "string"}, "global": {"type": "boolean", "description": "It holds in every project"},
                         "supersedes": {"type": "string", "description": "The id of a note that this replaces"}}""", this::save),
                new Tool(
                        "handoff",
                        "Hand work to other windows and later sessions: what is done, and the next action.",
                        false,
                        "text",
                        """
                        {"text": {"type": "string"}}""",
                        (caller, input) -> "Handed off as "
                                + caller.handOff(Json.text(input, "text").strip())
                                        .id()));
    }

    String call(Tool tool, JsonNode input) {
        if (Json.text(input, tool.required()).isBlank())
            throw new CribException("Give \"" + tool.required() + "\" as text.");
        crib.store.checkFormat();
        var caller = new Caller(crib, environment());
        try {
            return Injection.wrap(
                    Text.clip(crib.index.repairing(() -> tool.action().apply(caller, input)), LONGEST_ANSWER));
        } finally {
            caller.publish();
        }
    }

    /** The server outlives /clear, which starts a new session in the same client process. */
    private Environment environment() {
        Environment started = crib.environment;
        long client = ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(-1L);
        boolean current = crib.windows
                .get(started.session())
                .filter(window -> !window.ended())
                .isPresent();
        if (current || started.session().isEmpty()) return started;
        crib.windows.refresh();
        return crib.windows.all().stream()
                .filter(window -> window.pid() == client && !window.ended())
                .max(comparing(LiveSession::started))
                .map(window -> started.with(Environment.SESSION, window.session()))
                .orElse(started);
    }

    private String search(Caller caller, JsonNode input) {
        Filter filter = caller.within(
                        Filter.SEARCHABLE, input.path("all_projects").asBoolean())
                .kinds(kind(input).stream().toList());
        List<Hit> hits = caller.search()
                .find(
                        Json.text(input, "query"),
                        filter,
                        Math.clamp(input.path("limit").asInt(8), 1, 50));
        return hits.isEmpty()
                ? "Nothing matches. Try other words."
                : hits.stream()
                        .map(hit -> Message.label(hit.note()) + " " + hit.note().title() + "\n  "
                                + hit.snippet(300).text())
                        .collect(joining("\n"));
    }

    private String show(Caller caller, JsonNode input) {
        Note note = caller.note(Json.text(input, "id"));
        caller.used(List.of(note));
        return new Reading(crib.confidence(), input.path("conversation").asBoolean()).text(note);
    }

    private String save(Caller caller, JsonNode input) {
        String scope = caller.scopeForWriting(input.path("global").asBoolean());
        List<Note> superseded = Stream.of(Json.text(input, "supersedes"))
                .filter(id -> !id.isBlank())
                .map(caller::liveNote)
                .toList();
        var draft = new Saver.Draft(
                scope,
                kind(input),
                Json.text(input, "text"),
                Json.text(input, "title"),
                Json.text(input, "topic"),
                List.of());
        return caller.saver()
                .save(draft.at(caller.site(), Optional.empty()), caller.author(), superseded)
                .describe();
    }

    private static Optional<Kind> kind(JsonNode input) {
        return Optional.of(Json.text(input, "kind"))
                .filter(name -> !name.isBlank())
                .map(Kind::named);
    }
}
