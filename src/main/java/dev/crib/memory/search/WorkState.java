package dev.crib.memory.search;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Workplace;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where work on a branch stands. It is read off the latest session, and what a person or Claude has stated overrides
 * that until a later session begins. Capture writes nothing here, so machines never conflict over it.
 *
 * @param stated the fields that come from a statement
 */
public record WorkState(Map<Field, List<String>> fields, Set<Field> stated, Optional<Note> note) {
    private static final String QUESTION = "Claude asked: ";

    /** A part of the state. Blockers and questions that were stated last until they are cleared. */
    public enum Field {
        TASK,
        STATUS,
        NEXT,
        BLOCKERS,
        QUESTIONS;

        public boolean isList() {
            return this == BLOCKERS || this == QUESTIONS;
        }

        public String label() {
            return Text.label(this);
        }
    }

    public static WorkState of(Catalog catalog, Workplace site, String branch) {
        Filter own = Filter.LIVE.scope(site.project());
        Filter sessions = own.kind(Kind.SESSION).marked(Filter.Mark.ATTENDED);
        Optional<Note> session =
                catalog.notes(sessions.branch(branch), 3).stream().findFirst();
        List<Note> statements = catalog.notes(own.kind(Kind.STATE).overlay(branch), 4).stream()
                .sorted(comparing(note -> note.place().overlay().isEmpty()))
                .toList();
        var fields = new EnumMap<Field, List<String>>(Field.class);
        var stated = EnumSet.noneOf(Field.class);
        for (Field field : Field.values()) {
            Optional<Note> statement = statements.stream()
                    .filter(note -> note.body().has(field.label()))
                    .filter(note ->
                            (field.isList() && !note.body().items(field.label()).isEmpty())
                                    || session.filter(later -> later.created().isAfter(statedAt(note, field)))
                                            .isEmpty())
                    .findFirst();
            statement.ifPresent(_ -> stated.add(field));
            fields.put(
                    field,
                    statement
                            .map(note -> values(note.body(), field))
                            .or(() -> session.map(record -> captured(record, field)))
                            .orElse(List.of()));
        }
        return new WorkState(fields, stated, statements.stream().findFirst());
    }

    /** An empty list clears its field. */
    public static Note state(NoteStore store, Workplace site, Author author, Map<Field, List<String>> changes) {
        String overlay = site.overlay();
        Path file = store.folder(site.project(), overlay).resolve("notes/state.md");
        return store.locked(() -> {
            FrontMatter content = store.read(file)
                    .map(Note::content)
                    .orElseGet(() -> author.draft(Kind.STATE, "Where we left off", "")
                            .with("id", Ids.derived(site.project() + overlay + " state")));
            var body = new Body(content.body());
            ObjectNode times = content.values().deepCopy().withObjectProperty("stated");
            for (var change : changes.entrySet()) {
                body = change.getValue().isEmpty()
                        ? body.withSection(change.getKey().label(), "None.")
                        : body.withItems(change.getKey().label(), change.getValue());
                times.put(Text.lower(change.getKey().name()), Dates.stamp(Instant.now()));
            }
            return store.put(
                    file,
                    content.with("updated", Instant.now()).with("stated", times).withBody(body.text()));
        });
    }

    public List<String> get(Field field) {
        return fields.getOrDefault(field, List.of());
    }

    /** A line for each of these fields that has a value. */
    public List<String> lines(Collection<Field> wanted) {
        return Stream.of(Field.values())
                .filter(field -> wanted.contains(field) && !get(field).isEmpty())
                .map(field -> field.label() + ": " + String.join("; ", get(field)))
                .toList();
    }

    public List<String> lines() {
        return lines(fields.keySet());
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        fields.forEach((field, values) -> json.set(
                Text.lower(field.name()),
                field.isList() ? Json.array(values) : TextNode.valueOf(String.join("; ", values))));
        return json;
    }

    private static Instant statedAt(Note note, Field field) {
        return Dates.parse(Json.text(note.content().values().path("stated"), Text.lower(field.name())))
                .orElse(note.updated());
    }

    private static List<String> values(Body body, Field field) {
        String text = body.section(field.label());
        return !body.items(field.label()).isEmpty() || text.isEmpty() || text.matches("(?i)none\\.?")
                ? body.items(field.label())
                : List.of(Text.oneLine(text));
    }

    private static List<String> captured(Note record, Field field) {
        Body body = record.body();
        return switch (field) {
            case TASK -> List.of(record.title());
            case STATUS -> body.items(Body.DONE).reversed().stream().limit(1).toList();
            case NEXT ->
                body.items(Body.TODOS).stream()
                        .filter(todo -> !todo.startsWith(QUESTION))
                        .limit(1)
                        .toList();
            case BLOCKERS -> body.items(Body.BLOCKERS);
            case QUESTIONS ->
                body.items(Body.TODOS).stream()
                        .filter(todo -> todo.startsWith(QUESTION))
                        .map(todo -> todo.substring(QUESTION.length()))
                        .toList();
        };
    }
}
