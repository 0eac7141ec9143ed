package dev.crib.feature.notes;

import static java.util.stream.Collectors.toSet;

import dev.crib.base.text.Body;
import dev.crib.base.text.CribException;
import dev.crib.base.text.FrontMatter;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Things to do: notes of that kind, and unticked checkboxes in other notes. */
public final class Todos {
    /** Sessions and handoffs list what was open at one moment, which is not kept up to date. */
    public static final Set<Kind> KINDS =
            Stream.concat(Kind.KNOWLEDGE.stream(), Stream.of(Kind.TODO)).collect(toSet());

    private Todos() {}

    public static List<Note> open(Catalog catalog, Filter filter) {
        return catalog.notes(filter.kinds(KINDS).marked(Filter.Mark.OPEN_TODO));
    }

    /** Finishes a note's open item of that number, counted from 1; 0 finishes them all. */
    public static Note finish(NoteStore store, Note note, int item) {
        List<String> boxes = note.body().openTodos();
        if (note.openTodos().isEmpty() || item > note.openTodos().size())
            throw new CribException(note.id() + " has no such open todo. `crib todo` lists those that are open.");
        return store.update(note, content -> {
            FrontMatter ticked = content.withBody(
                            new Body(content.body()).ticking(item).text())
                    .with("updated", Instant.now());
            return note.kind() == Kind.TODO && (item == 0 || boxes.size() <= 1)
                    ? ticked.with("status", Note.DONE)
                    : ticked;
        });
    }
}
