package dev.crib.feature.notes;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Index;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.KnownCheckouts;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Project;
import dev.crib.memory.store.Tombstones;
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
    private final KnownCheckouts sightings;
    private final Consumer<Set<String>> traces;

    /** {@code traces} removes whatever else quotes the given ids. */
    public Purge(NoteStore store, Index index, KnownCheckouts sightings, Consumer<Set<String>> traces) {
        this.store = store;
        this.index = index;
        this.tombstones = new Tombstones(store);
        this.sightings = sightings;
        this.traces = traces;
    }

    /** With their archived versions, and a session's conversation. */
    public void notes(Collection<Note> notes) {
        notes.forEach(NoteStore::requireOwn);
        Set<String> sessions = notes.stream()
                .filter(note -> note.kind() == Kind.SESSION)
                .map(Note::session)
                .collect(toSet());
        // What was detected in a session quotes it, and so do reports and diary entries that name a note.
        Set<String> given = notes.stream().map(Note::id).collect(toSet());
        Stream<Note> derived = index.catalog().notes(Filter.ANY.marked(Filter.Mark.DETECTED)).stream()
                .filter(note -> sessions.contains(note.session()));
        Stream<Note> copies = index.catalog().notes(Filter.ANY.marked(Filter.Mark.CONFLICT)).stream()
                .filter(note -> given.contains(note.content().text("conflict_of")));
        Set<String> ids = Stream.concat(
                        given.stream(), Stream.concat(derived, copies).map(Note::id))
                .collect(toSet());
        index.catalog().notes(Filter.ANY.kinds(Set.of(Kind.DIARY, Kind.REPORT))).stream()
                .filter(note -> ids.stream().anyMatch(note.content().body()::contains))
                .forEach(note -> store.update(
                        note,
                        content -> content.withBody(content.body()
                                .lines()
                                .filter(line -> ids.stream().noneMatch(line::contains))
                                .collect(joining("\n")))));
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
            notes.forEach(this::destroy);
            store.destroy(store.folder(project.id()));
            sightings.forget(project.id());
        });
        finish(Stream.concat(Stream.of(project.id()), notes.stream().map(Note::id))
                .collect(toSet()));
    }

    private void destroy(Note note) {
        Path conversation = Conversation.fileOf(note);
        if (tombstones.purged(note.id()).isEmpty() || Files.exists(conversation))
            tombstones.add(note.id(), Conversation.records(conversation));
        store.destroy(conversation);
        store.destroy(note.path());
    }

    private void finish(Set<String> ids) {
        if (store.disk().isPreview()) return;
        store.deleteLeftovers();
        // Lucene only marks a document as deleted; its words would stay in the files.
        index.rebuild();
        traces.accept(ids);
    }
}
