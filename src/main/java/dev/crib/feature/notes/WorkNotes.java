package dev.crib.feature.notes;

import dev.crib.base.text.Body;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Transaction;
import dev.crib.memory.store.Workplace;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the notes that say where work stands: todos, handoffs and the stated state. */
public final class WorkNotes {
    private WorkNotes() {}

    /** Finishes a note's open item of that number, counted from 1; 0 finishes them all. Returns what is done. */
    public static String finishTodo(Transaction tx, Note note, int item) {
        List<String> open = note.openTodos();
        if (open.isEmpty() || item > open.size())
            throw new CribException(note.id() + " has no such open todo. `crib todo` lists those that are open.");
        tx.update(note, content -> {
            Body body = new Body(content.body()).ticking(item);
            FrontMatter ticked = content.withBody(body.text()).at(Keys.UPDATED, tx.now());
            boolean finished = note.kind() == Kind.TODO && (item == 0 || open.size() == 1);
            return finished ? ticked.with(Keys.STATUS, Note.DONE) : ticked;
        });
        if (item != 0) return open.get(item - 1);
        return note.kind() == Kind.TODO ? note.title() : String.join("; ", open);
    }

    public static Note closeHandoff(Transaction tx, Note note) {
        if (note.kind() != Kind.HANDOFF)
            throw new CribException(
                    note.id() + " is a " + note.kind() + ", not a handoff. `crib handoff` lists those.");
        return tx.update(note, content -> content.with(Keys.STATUS, Note.DONE));
    }

    /** An empty list clears its field. */
    public static void state(
            Transaction tx, Workplace place, Author author, Map<WorkState.Field, List<String>> changes) {
        String branch = place.overlay();
        Path file = tx.store().folder(place.project()).resolve(NoteLocation.overlayOf(branch) + "notes/state.md");
        NoteId id = NoteId.derived(place.project() + branch + " state");
        FrontMatter blank = author.draft(id, Kind.STATE, "Where we left off", "");
        FrontMatter content = tx.store().read(file).map(Note::content).orElse(blank);
        var body = new Body(content.body());
        var times = new LinkedHashMap<>(content.get(Keys.STATED));
        for (var change : changes.entrySet()) {
            String heading = change.getKey().label();
            body = change.getValue().isEmpty()
                    ? body.withSection(heading, "None.")
                    : body.withItems(heading, change.getValue());
            times.put(change.getKey().key(), Dates.stamp(tx.now()));
        }
        tx.put(file, content.at(Keys.UPDATED, tx.now()).with(Keys.STATED, times).withBody(body.text()));
    }
}
