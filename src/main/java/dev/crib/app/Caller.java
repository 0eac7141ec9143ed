package dev.crib.app;

import dev.crib.agent.claude.ClaudeFiles;
import dev.crib.base.system.Environment;
import dev.crib.base.system.ServiceClient;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Handoffs;
import dev.crib.feature.notes.Rulebook;
import dev.crib.feature.notes.Saver;
import dev.crib.feature.report.Onboarding;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Index;
import dev.crib.memory.search.Search;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Workplace;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Whoever runs a command or calls a tool: a person at a terminal, or Claude inside a session. */
public final class Caller {
    private final Crib crib;
    private final Environment environment;
    private final ServiceClient service;
    private boolean current;
    private boolean alone;

    public Caller(Crib crib, Environment environment) {
        this.crib = crib;
        this.environment = environment;
        this.service = new ServiceClient(crib.layout);
    }

    /** The index, with every change so far in it. The service knows what changed; without it, every file is checked. */
    public Catalog catalog() {
        if (!current && !service.settle()) {
            alone = true;
            crib.index.reconcile();
            crib.publish("");
        }
        current = true;
        return crib.index.catalog();
    }

    public Search search() {
        return new Search(catalog(), crib.confidence());
    }

    /** The project against its repository, brought up to date. */
    public ProjectStatus standing() {
        catalog();
        return new ProjectStatus(crib, site(), session()).catchUp();
    }

    public Onboarding onboarding() {
        WorkState state = standing().state();
        return new Onboarding(catalog(), crib.confidence(), site(), state);
    }

    public Rulebook notebook() {
        return new Rulebook(crib.store, catalog(), crib.confidence());
    }

    public Saver saver() {
        return new Saver(crib.store, crib.feedback, search());
    }

    /** Inside a session, the project that it is bound to; else that of the working directory. */
    public Workplace site() {
        return bound().orElseGet(() -> crib.locator.find(environment.workingDirectory(), workspace()));
    }

    /** Like {@link #site}, and the project is created if it is new. */
    public Workplace siteForWriting() {
        Optional<Workplace> bound = bound();
        if (bound.isPresent() && crib.projects.exists(bound.get().project())) return bound.get();
        return crib.locator.register(bound.map(Workplace::root).orElse(environment.workingDirectory()), workspace());
    }

    public String scopeForWriting(boolean global) {
        return global ? NoteLocation.GLOBAL : siteForWriting().project();
    }

    public Author author() {
        boolean model = !session().isEmpty() || !environment.get("CLAUDECODE").isEmpty();
        return new Author(model ? "model" : "person", session(), site().branch());
    }

    public String session() {
        return ClaudeFiles.isSessionId(environment.session()) ? environment.session() : "";
    }

    /** Any note, by its id or the start of it. */
    public Note note(String id) {
        return catalog().byId(id, Filter.ANY);
    }

    /** A note that is not in the archive. */
    public Note liveNote(String id) {
        Note note = note(id);
        if (!Shelf.SEARCHABLE.contains(note.place().shelf()))
            throw new CribException(
                    note.id() + " is " + note.place().shelf() + ". `crib restore " + note.id() + "` brings it back.");
        return note;
    }

    /** Every note of a topic, in this project and global scope. */
    public List<Note> topic(String name) {
        Filter filter = within(Filter.LIVE, false).topic(name);
        List<Note> notes = Text.slug(name).isEmpty() ? List.of() : catalog().notes(filter);
        if (notes.isEmpty())
            throw new CribException("No note has the topic \"" + name + "\". `crib list --topics` shows those in use.");
        return notes;
    }

    /** Opening a note counts as using it, once a day. A store that cannot be written can still be read. */
    public void used(List<Note> notes) {
        Instant now = Instant.now();
        crib.problems.attempt(
                "feedback",
                "Use of a note could not be recorded",
                () -> crib.feedback.record(notes.stream()
                        .filter(note -> Kind.KNOWLEDGE.contains(note.kind()) && note.isLive())
                        .map(note -> new Feedback.Event(
                                Ids.derived(note.id() + Dates.day(now)), note.id(), Feedback.Signal.USED, now))
                        .toList()));
    }

    public Note handOff(String text) {
        return new Handoffs(crib.store)
                .write(siteForWriting(), author(), text, crib.config().number(Setting.HANDOFF_DAYS));
    }

    /** The filter for what this caller sees: its project and global scope, or everything. */
    public Filter within(Filter filter, boolean allProjects) {
        return allProjects ? filter : filter.scopes(site().scopes());
    }

    /** The service has the index open already, so it takes in a few files sooner than this process would. */
    public void publish() {
        crib.publish(session(), written -> !alone && written.size() <= Index.FEW && service.publish(written));
    }

    private Optional<Workplace> bound() {
        return workspace().isEmpty() ? crib.windows.get(session()).map(LiveSession::site) : Optional.empty();
    }

    private String workspace() {
        return environment.get(Environment.WORKSPACE);
    }
}
