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
        List<Note> statements =
                memory
                        .catalog()
                        .notes(memory.here().scope(memory.place().project()).kind(Kind.STATE), 8)
                        .stream()
                        .filter(note -> note.provenance().copyOf().isEmpty())
                        .sorted(comparingInt(memory::distance))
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

    private static Instant statedAt(Note note, Field field) {
        return Dates.parse(note.get(Keys.STATED).getOrDefault(field.key(), "")).orElse(note.updated());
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
            case NEXT -> body.items(Body.TODOS).stream().limit(1).toList();
            case BLOCKERS -> body.items(Body.BLOCKERS);
            case QUESTIONS -> body.items(Body.QUESTIONS);
        };
    }
}
