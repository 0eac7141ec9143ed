package dev.crib.app;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.crib.base.text.CribException;
import dev.crib.feature.context.ContextLevel;
import dev.crib.feature.notes.WorkNotes;
import dev.crib.feature.report.NoteReport;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.search.WorkState.Field;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteListing;
import dev.crib.memory.store.Workplace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where work stands: todos, handoffs, the state of this branch and of this conversation. */
public record Work(Caller caller) {
    /** {@code id} is its note's, with the item's number if that has several. */
    public record Todo(String id, Note note, String text) {
        record Listing(
                String id,
                @JsonUnwrapped @JsonIgnoreProperties("id") NoteListing note,
                String text) {}

        @JsonValue
        Listing listing() {
            return new Listing(id, note.listing(), text);
        }
    }

    /** A value replaces its field's, or is added if that is a list and is not also {@code cleared}. */
    public record Statement(Map<Field, List<String>> values, Set<Field> cleared) {}

    public record State(WorkState state, String branch) {
        @JsonValue
        Map<String, Object> listing() {
            Map<String, Object> listing = state.listing();
            listing.put("branch", branch);
            return listing;
        }
    }

    private record Item(Note note, int number) {}

    /** Of every branch. */
    public List<Todo> todos(boolean allProjects) {
        var todos = new ArrayList<Todo>();
        caller.catalog().stream(Memory.withOpenTodos(caller.within(Filter.LIVE, allProjects)))
                .sorted(comparing(note -> note.scope().id()))
                .forEach(note -> {
                    List<String> open = note.openTodos();
                    for (int i = 0; i < open.size(); i++)
                        todos.add(new Todo(note.id() + (open.size() > 1 ? ":" + (i + 1) : ""), note, open.get(i)));
                });
        return todos;
    }

    /** Returns what is done. Last items go first, so that ticking one does not renumber the next. */
    public List<String> finish(List<String> ids) {
        List<Item> items = ids.stream()
                .distinct()
                .map(id -> id.split(":(?=\\d{1,6}$)", 2))
                .map(parts -> new Item(caller.liveNote(parts[0]), parts.length == 2 ? Integer.parseInt(parts[1]) : 0))
                .sorted(comparingInt(Item::number).reversed())
                .toList();
        return caller.transact(tx -> items.stream()
                .map(item -> WorkNotes.finishTodo(tx, item.note(), item.number()))
                .toList());
    }

    public List<Note> handoffs() {
        return caller.memory().handoffs();
    }

    public Note closeHandoff(String id) {
        Note note = caller.liveNote(id);
        return caller.transact(tx -> WorkNotes.closeHandoff(tx, note));
    }

    public State state() {
        Memory memory = caller.memory();
        return new State(memory.state(), memory.branch());
    }

    public void state(Statement statement) {
        var changes = new EnumMap<Field, List<String>>(Field.class);
        statement.cleared().forEach(field -> changes.put(field, List.of()));
        statement.values().forEach((field, given) -> {
            var values = new LinkedHashSet<String>();
            if (field.isList() && !statement.cleared().contains(field))
                values.addAll(state().state().get(field));
            values.addAll(given);
            changes.put(field, List.copyOf(values));
        });
        if (changes.isEmpty()) return;
        Workplace place = caller.placeForWriting();
        Author author = caller.author();
        caller.store().change(tx -> WorkNotes.state(tx, place, author, changes));
    }

    public NoteReport saveContinuation() {
        Memory memory = caller.memory();
        return NoteReport.of(caller.sessions().saveContinuation(session(), memory), memory.confidence());
    }

    /** Whether this is a good moment to compact. */
    public String compactionAdvice() {
        Sessions sessions = caller.sessions();
        return ContextLevel.advise(sessions.percentFull(session()), sessions.conversation(session()));
    }

    private LiveSession session() {
        return caller.session()
                .flatMap(caller.sessions().live()::get)
                .orElseThrow(() -> new CribException("That is about a running conversation. Ask Claude to run it."));
    }
}
