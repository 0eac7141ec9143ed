package dev.crib.app;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import dev.crib.agent.Agent;
import dev.crib.agent.SessionId;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Problems;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Saver;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Drift;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.Search;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.LiveSessions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Provenance;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Transaction;
import dev.crib.memory.store.Workplace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Whoever makes a request: a person at a terminal, or an agent inside a session. It sees every change so far. */
record Caller(
        Environment environment, Sessions sessions, Memories memories, Background background, boolean alwaysAgent) {
    NoteStore store() {
        return sessions.store();
    }

    Projects projects() {
        return sessions.projects();
    }

    Problems problems() {
        return memories.problems();
    }

    Feedback feedback() {
        return memories.feedback();
    }

    <T> T transact(Function<Transaction, T> work) {
        return store().transact(work);
    }

    /** A path as it was given, or the usual one for "". */
    Path resolve(String given, Supplier<Path> usual) {
        return given.isEmpty() ? usual.get() : environment.resolve(given);
    }

    Catalog catalog() {
        background.refresh();
        return memories.index().catalog();
    }

    Memory memory() {
        background.refresh();
        return memories.at(place());
    }

    /** With what a merge will hand on, which costs a look at the repository. */
    Memory settledMemory() {
        background.refresh();
        return memories.asSettled(place());
    }

    Drift drift(Memory memory) {
        return memories.drift(memory, session());
    }

    /** Inside a session, the project that it is bound to; else that of the working directory. */
    Workplace place() {
        return bound().orElseGet(() -> sessions.locator().find(environment.workingDirectory(), workspace()));
    }

    /** Like {@link #place}, and the project is created if it is new. */
    Workplace placeForWriting() {
        Optional<Workplace> bound = bound();
        if (bound.isPresent() && projects().exists(bound.get().project())) return bound.get();
        Path folder = bound.map(Workplace::root).orElse(environment.workingDirectory());
        return sessions.locator().register(folder, workspace());
    }

    Author author() {
        Origin origin = alwaysAgent || sessions.agents().calling().isPresent() ? Origin.MODEL : Origin.PERSON;
        return new Author(Provenance.by(origin, session()), place().branch(), store().now());
    }

    /** A process that outlives its session, as an MCP server outlives /clear, is in its parent's latest one. */
    Optional<SessionId> session() {
        LiveSessions live = sessions.live();
        Optional<SessionId> started = sessions.agents().calling().flatMap(Agent::session);
        if (!alwaysAgent || started.isEmpty()) return started;
        if (live.get(started.get()).filter(not(LiveSession::ended)).isPresent()) return started;
        long parent = ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(-1L);
        live.refresh();
        return live.all().stream()
                .filter(session -> session.pid() == parent && !session.ended())
                .max(comparing(LiveSession::started))
                .map(LiveSession::id)
                .or(() -> started);
    }

    <T> T save(Author author, Function<Saver, T> work) {
        var search = new Search(catalog(), feedback().confidence());
        return transact(tx -> work.apply(new Saver(tx, feedback(), search, author)));
    }

    void record(List<Note> notes, Feedback.Signal signal) {
        store().change(tx -> notes.forEach(note -> feedback().record(tx, note.id(), signal)));
    }

    /** Any notes, by their ids or the start of them. */
    List<Note> notes(List<String> ids) {
        return ids.stream().map(catalog()::named).distinct().toList();
    }

    /** A note that search can find. */
    Note liveNote(String id) {
        Note note = catalog().named(id);
        if (Shelf.SEARCHABLE.contains(note.shelf())) return note;
        throw new CribException(
                note.id() + " is " + note.shelf() + ". `crib restore " + note.id() + "` brings it back.");
    }

    List<Note> liveNotes(List<String> ids) {
        return ids.stream().map(this::liveNote).distinct().toList();
    }

    /** Every note of a topic, in this project and global scope. */
    List<Note> topic(String name) {
        Filter topic = within(Filter.LIVE, false).topic(name);
        List<Note> notes = Text.slug(name).isEmpty() ? List.of() : catalog().notes(topic);
        if (notes.isEmpty())
            throw new CribException("No note has the topic \"" + name + "\". `crib list --topics` shows those in use.");
        return notes;
    }

    /** Narrowed to this project and global scope, unless all projects are wanted. */
    Filter within(Filter filter, boolean allProjects) {
        return allProjects ? filter : filter.scopes(place().scopes());
    }

    private Optional<Workplace> bound() {
        return workspace().isEmpty() ? sessions.placeOf(session()) : Optional.empty();
    }

    private String workspace() {
        return environment.get(Environment.WORKSPACE);
    }
}
