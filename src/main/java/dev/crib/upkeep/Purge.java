package dev.crib.upkeep;

import static java.util.stream.Collectors.toSet;

import dev.crib.index.Filter;
import dev.crib.index.Index;
import dev.crib.project.Project;
import dev.crib.project.Sightings;
import dev.crib.store.Conversation;
import dev.crib.store.Kind;
import dev.crib.store.Note;
import dev.crib.store.NoteStore;
import dev.crib.store.Tombstones;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Destroys a note, session or project with every copy that Crib holds, and leaves a tombstone. */
public final class Purge {
    private final NoteStore store;
    private final Index index;
    private final Tombstones tombstones;
    private final Sightings sightings;
    private final Consumer<Set<String>> traces;

    /** {@code traces} removes whatever else quotes the given ids. */
    public Purge(NoteStore store, Index index, Sightings sightings, Consumer<Set<String>> traces) {
        this.store = store;
        this.index = index;
        this.tombstones = new Tombstones(store);
        this.sightings = sightings;
        this.traces = traces;
    }

    /** With their archived versions, and a session's conversation. */
    public void notes(Collection<Note> notes) {
        notes.forEach(NoteStore::requireOwn);
        Set<String> ids = notes.stream().map(Note::id).collect(toSet());
        List<Note> versions = index.catalog().notes(Filter.ANY.ids(ids));
        store.change(() -> versions.forEach(this::destroy));
        finish(ids);
    }

    public void project(Project project) {
        List<Note> notes = index.catalog().notes(Filter.ANY.scope(project.id())).stream()
                .filter(note -> !note.place().foreign())
                .toList();
        store.change(() -> {
            tombstones.add(Tombstones.ofProject(project.id()), List.of());
            notes.stream().filter(note -> note.kind() == Kind.SESSION).forEach(this::destroy);
            store.destroy(store.folder(project.id()));
            sightings.forget(project.id());
        });
        finish(Stream.concat(Stream.of(project.id()), notes.stream().map(Note::id))
                .collect(toSet()));
    }

    private void destroy(Note note) {
        Path conversation = Conversation.fileOf(note);
        if (tombstones.purged(note.id()).isEmpty() || Files.exists(conversation))
            tombstones.add(note.id(), Conversation.read(conversation).records());
        store.destroy(conversation);
        store.destroy(note.path());
    }

    private void finish(Set<String> ids) {
        if (store.disk().isPreview()) return;
        // Lucene only marks a document as deleted; its words would stay in the files.
        index.rebuild();
        traces.accept(ids);
    }
}
