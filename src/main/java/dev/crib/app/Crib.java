package dev.crib.app;

import dev.crib.agent.claude.ClaudeFiles;
import dev.crib.base.system.Config;
import dev.crib.base.system.ConfigFile;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Log;
import dev.crib.base.system.Problems;
import dev.crib.feature.capture.AgentEdits;
import dev.crib.feature.capture.Backfill;
import dev.crib.feature.capture.Capture;
import dev.crib.feature.capture.Learner;
import dev.crib.feature.capture.Pauses;
import dev.crib.feature.capture.Recorder;
import dev.crib.feature.capture.SessionFiles;
import dev.crib.feature.context.InjectionLog;
import dev.crib.feature.context.Mailboxes;
import dev.crib.feature.context.Message;
import dev.crib.feature.context.Notifier;
import dev.crib.feature.context.Shown;
import dev.crib.feature.guard.RuleGuards;
import dev.crib.feature.notes.CoreIndex;
import dev.crib.feature.notes.DriftCheck;
import dev.crib.feature.notes.History;
import dev.crib.feature.notes.Promotions;
import dev.crib.feature.notes.Purge;
import dev.crib.feature.notes.Rulebook;
import dev.crib.feature.notes.Tidy;
import dev.crib.feature.report.Reflection;
import dev.crib.feature.sync.Sync;
import dev.crib.memory.search.Change;
import dev.crib.memory.search.Index;
import dev.crib.memory.search.Search;
import dev.crib.memory.search.Sources;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.KnownCheckouts;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.LiveSessions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.ProjectLocator;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Workplace;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One store's parts, wired together. Making it reads nothing. */
public final class Crib {
    public final Environment environment;
    public final Layout layout;
    public final ClaudeFiles claude;
    public final Log log;
    public final Problems problems;
    public final ConfigFile configFile;
    public final NoteStore store;
    public final Feedback feedback;
    public final Projects projects;
    public final KnownCheckouts sightings;
    public final ProjectLocator locator;
    public final Sources sources;
    public final Index index;
    public final LiveSessions windows;
    public final Mailboxes mailboxes;
    public final Shown shown;
    public final InjectionLog injections;
    public final Pauses pauses;
    public final SessionFiles sessionFiles;
    public final Capture capture;
    public final Recorder recorder;
    public final Promotions promotions;
    public final DriftCheck surveyor;
    public final RuleGuards hardRules;
    private volatile Consumer<List<Change>> changeListener = this::react;

    public Crib(Environment environment, Disk disk) {
        this.environment = environment;
        layout = environment.layout();
        claude = new ClaudeFiles(environment.claudeFolder());
        log = new Log(layout);
        problems = new Problems(layout, log);
        configFile = new ConfigFile(layout, disk);
        store = new NoteStore(layout, disk);
        feedback = new Feedback(store);
        projects = new Projects(store);
        sightings = new KnownCheckouts(layout, disk);
        locator = new ProjectLocator(store, projects, sightings, environment.home());
        sources = new Sources(layout, claude, sightings, projects);
        index = new Index(layout, sources, problems, changes -> changeListener.accept(changes));
        windows = new LiveSessions(layout, projects);
        mailboxes = new Mailboxes(layout);
        shown = new Shown(layout);
        injections = new InjectionLog(layout);
        pauses = new Pauses(store, claude, projects);
        sessionFiles = new SessionFiles(store, projects);
        capture = new Capture(
                store, sessionFiles, pauses, new Learner(store, feedback, index::catalog, shown, this::config));
        hardRules = new RuleGuards(store, projects);
        recorder = new Recorder(capture, windows, problems);
        promotions = new Promotions(store);
        surveyor = new DriftCheck(environment);
    }

    /** Every checkout and folder in which this machine has seen a project. */
    public List<Workplace> sites() {
        return sightings.all().stream()
                .map(seen -> new Workplace(projects.current(seen.project()), seen.root()))
                .toList();
    }

    public Config config() {
        return configFile.under(environment);
    }

    public Confidence confidence() {
        return feedback.confidence();
    }

    public Search search() {
        return new Search(index.catalog(), confidence());
    }

    public Rulebook notebook() {
        return new Rulebook(store, index.catalog(), confidence());
    }

    public Conversation conversationOf(LiveSession window) {
        return Conversation.readEnds(sessionFiles.conversation(window.site().project(), window.session()));
    }

    public Backfill backfill() {
        return new Backfill(claude, locator, windows, sessionFiles, capture);
    }

    public Purge purge() {
        return new Purge(store, index, sightings, ids -> {
            injections.scrub(ids);
            Disk.SCRATCH.delete(layout.page());
            promotions.withdraw(ids);
            hardRules.lift(ids);
            Sync.forgetHistory(layout);
            ids.forEach(new AgentEdits(layout)::forget);
            windows.all().stream()
                    .filter(window -> ids.contains(window.site().project()))
                    .forEach(windows::remove);
            mailboxes.sessions().forEach(session -> mailboxes.withdraw(session, ids));
            projects.ids().forEach(this::writeCore);
            writeCore(NoteLocation.GLOBAL);
        });
    }

    /** Makes this process's writes visible to every other. {@code author} is a session that needs no telling, or "". */
    public void publish(String author) {
        publish(author, _ -> false);
    }

    /** {@code delegate} says whether it has had another process do it for these files. */
    void publish(String author, Predicate<Set<Path>> delegate) {
        // Indexing a change can itself write, as when it keeps the version that was replaced.
        for (Set<Path> written = store.takeWritten(); !written.isEmpty(); written = store.takeWritten()) {
            Set<Path> batch = written;
            if (!author.isEmpty()) markAsKnown(author, batch);
            if (delegate.test(batch)) continue;
            problems.attempt("index", "The index is out of date", () -> index.repairing(() -> index.update(batch)));
            prunePromotions();
        }
    }

    /** Notes that a session has written these files itself. */
    public void markAsKnown(String session, Collection<Path> files) {
        shown.add(
                session,
                files.stream()
                        .flatMap(file -> sources
                                .place(file)
                                .filter(place -> place.shelf() != Shelf.REPLACED)
                                .flatMap(place -> NoteStore.read(file, place))
                                .stream())
                        .filter(note -> note.kind() != Kind.SESSION)
                        .map(note -> Message.Item.of(note.redacted(), "written here"))
                        .toList());
    }

    /** The service reacts in a flow of its own, and calls {@link #react} from there. */
    public void sendChangesTo(Consumer<List<Change>> listener) {
        changeListener = listener;
    }

    /** All that follows from notes having changed. */
    public void react(List<Change> changes) {
        new Notifier(windows, mailboxes).announce(changes);
        problems.attempt(
                "history",
                "A note's earlier version could not be kept",
                () -> History.keep(store, index.catalog(), changes));
        changes.stream()
                .map(Change::note)
                .filter(note -> Kind.KNOWLEDGE.contains(note.kind()))
                .map(Note::scope)
                .distinct()
                .forEach(this::writeCore);
    }

    public void prunePromotions() {
        problems.attempt(
                "promote",
                "CLAUDE.md could not be kept up to date",
                () -> promotions.prune(index::catalog, confidence()));
    }

    /** Once a day: the lossless part of tidying, and a draft of each reflection that is due. */
    public void daily() {
        Path done = layout.state("tidied");
        if (Duration.between(Io.modified(done), Instant.now()).abs().toDays() < 1) return;
        Disk.SCRATCH.write(done, "");
        problems.attempt("tidy", "Notes could not be tidied", () -> new Tidy(store, feedback).daily(index.catalog()));
        problems.attempt(
                "reflect",
                "A reflection could not be drafted",
                () -> projects.ids().stream()
                        .map(id -> new Reflection(notebook(), new Workplace(id, layout.root()), hardRules::enforces))
                        .filter(Reflection::isDue)
                        .forEach(reflection -> reflection.run(true)));
        new AgentEdits(layout).sweep();
        store.deleteLeftovers();
        publish("");
    }

    /** Completes sessions that are over, and drops what was kept for them. */
    public void sweep() {
        recorder.sweep();
        mailboxes.sessions().stream()
                .filter(session -> windows.get(session).isEmpty())
                .forEach(mailboxes::close);
        shown.sweep();
        publish("");
    }

    private void writeCore(String scope) {
        CoreIndex.write(store, index.catalog(), confidence(), scope);
    }
}
