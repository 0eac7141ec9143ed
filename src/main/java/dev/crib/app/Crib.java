package dev.crib.app;

import dev.crib.agent.AgentFiles;
import dev.crib.agent.Agents;
import dev.crib.agent.SessionId;
import dev.crib.agent.claude.ClaudeCode;
import dev.crib.base.system.Config;
import dev.crib.base.system.ConfigFile;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Log;
import dev.crib.base.system.Problems;
import dev.crib.base.system.ServiceClient;
import dev.crib.feature.capture.AgentEdits;
import dev.crib.feature.capture.Backfill;
import dev.crib.feature.capture.Capture;
import dev.crib.feature.capture.HouseRules;
import dev.crib.feature.capture.Learner;
import dev.crib.feature.capture.Pauses;
import dev.crib.feature.capture.Recorder;
import dev.crib.feature.capture.SessionFiles;
import dev.crib.feature.context.ContextState;
import dev.crib.feature.context.InjectionLog;
import dev.crib.feature.context.Mailboxes;
import dev.crib.feature.context.News;
import dev.crib.feature.context.NominationLog;
import dev.crib.feature.context.Notifier;
import dev.crib.feature.guard.RuleGuards;
import dev.crib.feature.notes.Branches;
import dev.crib.feature.notes.DriftCheck;
import dev.crib.feature.notes.Promotions;
import dev.crib.feature.notes.Purge;
import dev.crib.feature.notes.Tidy;
import dev.crib.feature.notes.Visits;
import dev.crib.feature.reflect.Journal;
import dev.crib.feature.reflect.Runs;
import dev.crib.feature.sync.Sync;
import dev.crib.memory.search.Change;
import dev.crib.memory.search.Index;
import dev.crib.memory.search.Sources;
import dev.crib.memory.store.ChangeSet;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.KnownCheckouts;
import dev.crib.memory.store.LiveSessions;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.ProjectLocator;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Purged;
import dev.crib.memory.store.Scope;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Wires one store's parts together, and hands out the use cases. Making it reads nothing, and needs no container. */
public final class Crib {
    private final Environment environment;
    private final Agents agents;
    private final ConfigFile settings;
    private final Problems problems;
    private final NoteStore store;

    private final KnownCheckouts checkouts;
    private final Sources sources;
    private final Index index;
    private final Capture capture;
    private final Sessions sessions;
    private final Memories memories;
    private final RuleGuards guards;
    private final Promotions promotions;

    private final Briefings briefings;
    private final Subscribers subscribers;
    private final Housekeeping housekeeping;
    private final Background background;
    private final Caller caller;
    private volatile boolean hasWritten;

    private Crib(Environment environment, Disk disk, boolean forAgent, Function<Crib, Background> backgrounds) {
        this.environment = environment;
        agents = agents(environment);
        Layout layout = agents.layout(environment);
        settings = new ConfigFile(layout, disk);
        problems = new Problems(layout, disk);
        store = new NoteStore(layout, disk, environment.clock(), this::committed);
        var projects = new Projects(store);
        checkouts = new KnownCheckouts(layout);
        var feedback = new Feedback(store);
        var live = new LiveSessions(store, projects);
        var files = new SessionFiles(store, projects);
        var pauses = new Pauses(store, agents, projects);
        sources = new Sources(layout, agentFiles(), checkouts, projects);
        index = new Index(store, sources, problems, this::indexed);
        Function<SessionId, ContextState> context = session -> ContextState.of(store, session, Optional.empty());
        guards = new RuleGuards(store, projects);
        var houseRules = new HouseRules(agentFiles(), guards::forbids);
        Supplier<Learner> learner = () ->
                new Learner(store, feedback, index::catalog, id -> context.apply(id)::wasHinted, houseRules, config());
        capture = new Capture(store, agents, files, pauses, learner);
        var locator = new ProjectLocator(store, projects, checkouts, environment.home());
        var recorder = new Recorder(capture, live, problems, environment.clock());
        sessions = new Sessions(store, agents, projects, locator, live, recorder, files, pauses, new AgentEdits(store));
        var driftCheck = new DriftCheck(environment, new Visits(store));
        memories = new Memories(index, feedback, new Branches(store), driftCheck, problems);
        promotions = new Promotions(store);

        briefings = new Briefings(store, this::config, memories, agentFiles(), guards, promotions);
        var notifier = new Notifier(live, new Mailboxes(store), memories::at);
        subscribers = new Subscribers(store, index, sources, feedback, notifier, promotions, problems);
        var tidy = new Tidy(store, feedback);
        housekeeping = new Housekeeping(store, index, sessions, memories, briefings, tidy, problems);
        background = backgrounds.apply(this);
        caller = new Caller(environment, sessions, memories, background, forAgent);
    }

    /** Every agent that Crib works with. */
    public static Agents agents(Environment environment) {
        return new Agents(List.of(new ClaudeCode(environment)));
    }

    /** A dry run is the same code, on a store that commits nothing. */
    public static Crib forCommand(Environment environment, boolean dryRun) {
        return new Crib(environment, dryRun ? Disk.preview() : Disk.durable(), false, Crib::besideService);
    }

    /** For an agent's tool calls. */
    public static Crib forTools(Environment environment) {
        return new Crib(environment, Disk.durable(), true, Crib::besideService);
    }

    /** For a hook that the service has not answered. */
    public static Crib forHook(Environment environment) {
        return new Crib(
                environment, Disk.durable(), true, crib -> new InProcess(crib, Optional.empty(), Optional::empty));
    }

    public static Crib forService(Environment environment, Function<Crib, Background> streams) {
        return new Crib(environment, Disk.durable(), true, streams);
    }

    private Background besideService() {
        return new InProcess(this, Optional.of(new ServiceClient(layout())), () -> caller.session());
    }

    /** Serves one request. All that it has written is visible to every process by the time that this returns. */
    public <T> T serve(Supplier<T> request) {
        hasWritten = false;
        try {
            return index.repairing(request, () -> !hasWritten);
        } finally {
            background.finish();
        }
    }

    public Crib dryRun() {
        return forCommand(environment, true);
    }

    /** What a dry run would have done. */
    public List<Disk.Operation> planned() {
        return store.disk().planned();
    }

    public void checkFormat() {
        store.checkFormat();
    }

    public Layout layout() {
        return store.layout();
    }

    public Log log() {
        return new Log(layout());
    }

    public Notes notes() {
        return new Notes(caller, config(), purge());
    }

    public Lookup lookup() {
        return new Lookup(caller);
    }

    public Promoting promoting() {
        return new Promoting(caller, promotions, agentFiles());
    }

    public Rules rules() {
        return new Rules(caller, guards);
    }

    public Work work() {
        return new Work(caller);
    }

    public Overview overview() {
        return new Overview(caller, settings, briefings, reflecting(), agents.first());
    }

    public Reports reports() {
        return new Reports(caller, guards, agentFiles());
    }

    public Reflecting reflecting() {
        return new Reflecting(caller, settings, agents.first());
    }

    public Maintenance maintenance() {
        return new Maintenance(caller, housekeeping.tidy(), config(), agents.first(), installation());
    }

    public Intake intake() {
        var backfill = new Backfill(agents, sessions.locator(), sessions.live(), sessions.files(), capture);
        return new Intake(caller, backfill, checkouts, sources);
    }

    public Recording recording() {
        return new Recording(caller, sessions.projects(), sessions.pauses());
    }

    public Machines machines() {
        return new Machines(environment, sessions, checkouts, sources, this::config, problems, purge());
    }

    public Installation installation() {
        return new Installation(environment, store, settings, agents);
    }

    public Hooks hooks() {
        return new Hooks(settings, sessions, memories, briefings, subscribers, guards, background, environment);
    }

    public Subscribers subscribers() {
        return subscribers;
    }

    public Housekeeping housekeeping() {
        return housekeeping;
    }

    /** Whatever keeps a copy of text outside the notes is listed here. */
    private Purge purge() {
        List<Consumer<Purged>> copies = List.of(
                new Mailboxes(store)::forget,
                new InjectionLog(store)::forget,
                _ -> new NominationLog(store).clear(),
                sessions.edits()::forget,
                sessions::forget,
                guards::forget,
                new News(layout())::forget,
                new Runs(store)::forget,
                _ -> new Journal(store, memories.feedback()).forget(),
                purged -> promotions.withdraw(purged.notes()),
                _ -> store.disk().delete(layout().page()),
                _ -> sessions.projects().ids().forEach(subscribers::writeCore),
                _ -> subscribers.writeCore(Scope.GLOBAL),
                _ -> Sync.forgetHistory(store));
        return new Purge(store, index, checkouts, copies);
    }

    private AgentFiles agentFiles() {
        return agents.first().files();
    }

    private Config config() {
        return settings.under(environment);
    }

    private void committed(ChangeSet changes) {
        hasWritten = true;
        background.committed(changes);
    }

    private void indexed(List<Change> changes) {
        background.indexed(changes);
    }
}
