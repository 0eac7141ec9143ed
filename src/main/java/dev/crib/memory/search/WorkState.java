package dev.crib.memory.search;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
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

        public String key() {
            return Text.lower(name());
        }

        public String label() {
            return Text.label(this);
        }
    }

    static WorkState of(Memory memory) {
        Optional<Note> session = memory.catalog().newest(memory.sessionsOnBranch());
        Filter states = memory.here().scope(memory.place().project()).kind(Kind.STATE);
        var statements = new ArrayList<>(memory.catalog().notes(states, 8));
        statements.removeIf(note -> note.provenance().copyOf().isPresent());
        statements.sort(comparingInt(memory::distance));
        var fields = new EnumMap<Field, List<String>>(Field.class);
        var stated = EnumSet.noneOf(Field.class);
        for (Field field : Field.values()) {
            Optional<Note> statement = statements.stream()
                    .filter(note -> states(note, field, session))
                    .findFirst();
            fields.put(field, List.of());
            if (statement.isPresent()) {
                stated.add(field);
                fields.put(field, values(statement.get().body(), field));
            } else session.ifPresent(record -> fields.put(field, captured(record, field)));
        }
        return new WorkState(fields, stated, statements.stream().findFirst());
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

    /** For scripts: each field as a text, or as a list if it is one. */
    @JsonValue
    public Map<String, Object> listing() {
        var listing = new LinkedHashMap<String, Object>();
        fields.forEach(
                (field, values) -> listing.put(field.key(), field.isList() ? values : String.join("; ", values)));
        return listing;
    }

    /** Whether the note gives the field, and the latest session has not overtaken that. */
    private static boolean states(Note note, Field field, Optional<Note> session) {
        if (!note.body().has(field.label())) return false;
        if (field.isList() && !note.body().items(field.label()).isEmpty()) return true;
        Instant stated =
                Dates.parse(note.get(Keys.STATED).getOrDefault(field.key(), "")).orElse(note.updated());
        return session.isEmpty() || !session.get().created().isAfter(stated);
    }

    private static List<String> values(Body body, Field field) {
        String text = body.section(field.label());
        List<String> items = body.items(field.label());
        return !items.isEmpty() || text.matches("(?i)|none\\.?") ? items : List.of(Text.oneLine(text));
    }

    private static List<String> captured(Note record, Field field) {
        Body body = record.body();
        return switch (field) {
            case TASK -> List.of(record.title());
            case STATUS -> body.items(Body.DONE).reversed().stream().limit(1).toList();
            case NEXT -> body.items(Body.TODOS).stream().limit(1).toList();
            case BLOCKERS -> body.items(Body.BLOCKERS);
            case QUESTIONS -> body.items(Body.QUESTIONS);
        };
    }
}
