package dev.crib.entry.mcp;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.agent.Injection;
import dev.crib.app.Crib;
import dev.crib.app.Lookup;
import dev.crib.app.Notes;
import dev.crib.app.Reflecting;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.reflect.Request;
import dev.crib.memory.search.Hit;
import dev.crib.memory.store.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The tools that Claude is offered. Each call is a request of its own, so it sees the store as it is then. */
record Tools(Crib crib) {
    private static final int LONGEST_ANSWER = 60_000;

    /** {@code parameters} is a JSON schema's "properties", and {@code required} is one of those or "". */
    record Tool(
            String name,
            String description,
            boolean readOnly,
            String required,
            String parameters,
            Function<Arguments, String> action) {}
    /** What any of the tools takes. */
    record Arguments(
            String query,
            String id,
            String text,
            String kind,
            String title,
            String topic,
            String supersedes,
            Optional<Integer> limit,
            @JsonProperty("all_projects") boolean allProjects,
            boolean global,
            boolean conversation,
            Optional<List<JsonNode>> notes,
            List<JsonNode> sessions) {
        Optional<Kind> namedKind() {
            return kind.isBlank() ? Optional.empty() : Optional.of(Kind.named(kind));
        }
    }

    List<Tool> all() {
        if (crib.installation().isIdle()) return List.of();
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
                        this::handOff),
                new Tool(
                        "reflect",
                        "Only for /reflect. With no arguments, gives a pack of history. Given the answer to it, gives the next.",
                        false,
                        "",
                        Json.lenient(Request.SCHEMA).path("properties").toString(),
                        this::reflect));
    }

    String call(Tool tool, JsonNode input) {
        if (!tool.required().isEmpty() && Json.text(input, tool.required()).isBlank())
            throw new CribException("Give \"" + tool.required() + "\" as text.");
        Arguments arguments = Json.read(input.toString(), Arguments.class)
                .orElseThrow(
                        () -> new CribException("An argument has the wrong type. The tool's schema gives each one's."));
        crib.checkFormat();
        return Injection.wrap(Text.clip(crib.serve(() -> tool.action().apply(arguments)), LONGEST_ANSWER));
    }

    private String search(Arguments input) {
        var selection = Lookup.Selection.of(input.namedKind().stream().toList(), input.allProjects());
        int limit = Math.clamp(input.limit().orElse(8), 1, 50);
        List<Hit> hits = crib.lookup().search(input.query(), selection, limit);
        if (hits.isEmpty()) return "Nothing matches. Try other words.";
        return hits.stream()
                .map(hit -> hit.note().namedLabel() + " " + hit.note().title() + "\n  "
                        + hit.snippet(300).text())
                .collect(joining("\n"));
    }

    private String handOff(Arguments input) {
        return "Handed off as " + crib.notes().handOff(input.text().strip()).id();
    }

    private String reflect(Arguments input) {
        Reflecting reflecting = crib.reflecting();
        if (input.notes().isEmpty() && input.sessions().isEmpty())
            return reflecting.evidence().orElse("All is read.");
        String answer = Json.write(Map.of("notes", input.notes().orElse(List.of()), "sessions", input.sessions()));
        String learned = reflecting.apply(answer).describe("Here is the next pack.");
        return Text.join("\n\n", learned, reflecting.evidence().orElse(""));
    }

    private String show(Arguments input) {
        var choice = new Notes.Choice(List.of(input.id()), "");
        return crib.lookup().show(choice, input.conversation()).getFirst().text();
    }

    private String save(Arguments input) {
        var draft = new Notes.Draft(
                input.namedKind(), input.text(), input.title(), input.topic(), List.of(), Notes.Conditions.ALWAYS);
        List<String> superseded = input.supersedes().isBlank() ? List.of() : List.of(input.supersedes());
        var target = new Notes.New(input.global(), Optional.empty(), superseded);
        return crib.notes().save(draft, target).describe("Saved", old -> "repeat this call with supersedes " + old);
    }
}
