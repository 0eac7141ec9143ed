package dev.crib.entry.service;

import static java.util.function.Predicate.not;

import dev.crib.app.Background;
import dev.crib.app.Crib;
import dev.crib.app.Housekeeping;
import dev.crib.app.Subscribers;
import dev.crib.base.system.Io;
import dev.crib.memory.search.Change;
import dev.crib.memory.store.ChangeSet;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Workplace;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * The service's work. Commits and file events flow into the index, and what changes there flows on to notices, history,
 * summaries, drift and sync.
 */
final class Streams implements Background, AutoCloseable {
    private static final Duration AT_ONCE = Duration.ofMillis(1);

    /** So that one save, which is several file events, is one change. */
    private static final Duration ONE_SAVE = Duration.ofMillis(10);

    /** A transcript's last records often reach the file after the hook that announced them. */
    private static final Duration TRANSCRIPT_LAG = Duration.ofMillis(100);

    private static final Duration BEFORE_SYNC = Duration.ofSeconds(20);
    private static final Duration FIRST_SYNC_RETRY = Duration.ofMinutes(1);
    private static final Duration BEFORE_REST = Duration.ofSeconds(2);
    private static final Duration BETWEEN_SCANS = Duration.ofMinutes(5);
    private static final Duration BETWEEN_BLIND_SCANS = Duration.ofSeconds(3);
    private static final Duration HOOK_PATIENCE = Duration.ofMillis(200);
    private static final Duration OWN_WRITES_PATIENCE = Duration.ofSeconds(1);
    private static final Duration COMMAND_PATIENCE = Duration.ofSeconds(25);

    /** More files than this mean a backfill, an import or a sync, which no hook waits for. */
    private static final int FEW = 16;

    private record Turn(LiveSession session, int every) {}

    /**
     * A path at which notes may have changed. Session records are {@code bulk}: they are large, and no prompt needs
     * them.
     */
    private record Touched(Path path, boolean bulk) {}

    /** An event that says no more than that it is time. */
    enum Due {
        NOW
    }

    private final Crib crib;
    private final Housekeeping housekeeping;
    private final Subscribers subscribers;
    private final BooleanSupplier hasStore;
    private final Watcher watcher;
    private final Watches watches;
    private final Stages stages;
    private final Footprint footprint = new Footprint();

    private final Feed<Turn> turns = new Feed<>();
    private final Feed<Touched> touched = new Feed<>();
    private final Feed<Change> changes = new Feed<>();
    private final Feed<Scope> moved = new Feed<>();

    private final Feed<Due> scans = new Feed<>();
    private final Feed<Due> scanned = new Feed<>();
    private final Feed<Due> opened = new Feed<>();
    private final Feed<Due> syncs = new Feed<>();
    private final Feed<Due> reflections = new Feed<>();
    private final Feed<Due> activity = new Feed<>();

    private final Batches<Turn> capture;
    private final Batches<Path> notes;
    private final Batches<Path> records;
    private final Batches<Change> notices;
    private final Batches<Change> history;
    private final Batches<Change> summaries;
    private final Batches<Due> scan;

    /** By transcript, the sessions between turns. */
    private final Map<Path, Turn> betweenTurns = new ConcurrentHashMap<>();

    /** {@code hasStore} is false once the store has been deleted under the service. */
    Streams(Crib crib, BooleanSupplier hasStore) {
        this.crib = crib;
        this.housekeeping = crib.housekeeping();
        this.subscribers = crib.subscribers();
        this.hasStore = hasStore;
        watcher = new Watcher(crib.log());
        stages = new Stages(crib.log(), hasStore, this::wasBusy);
        // A project that has just been opened here may have memory waiting for it.
        watches = new Watches(crib, watcher, folders -> {
            opened.emit(Due.NOW);
            folders.forEach(this::touch);
        });
        capture = stages.distinct("capture", TRANSCRIPT_LAG);
        notes = stages.distinct("index", ONE_SAVE);
        records = stages.distinct("records", TRANSCRIPT_LAG);
        notices = stages.ordered("notices", AT_ONCE);
        history = stages.ordered("history", AT_ONCE);
        summaries = stages.ordered("summaries", AT_ONCE);
        scan = stages.distinct("scan", AT_ONCE);
    }

    void start() {
        Multi<Path> events = watcher.events().broadcast().toAtLeast(3);
        Multi<Turn> late = present(events, path -> Optional.ofNullable(betweenTurns.get(path)));
        stages.each(capture, List.of(turns.stream(), late), turn -> housekeeping.capture(turn.session(), turn.every()));
        stages.all(notes, List.of(touched.stream().filter(not(Touched::bulk)).map(Touched::path)), subscribers::index);
        stages.all(records, List.of(touched.stream().filter(Touched::bulk).map(Touched::path)), subscribers::index);

        stages.all(notices, List.of(changes.stream()), subscribers::announce);
        stages.all(history, List.of(changes.stream()), subscribers::keepHistory);
        stages.all(summaries, List.of(changes.stream()), subscribers::summarise);
        Multi<Scope> changed = changes.stream().map(change -> change.note().scope());
        List<Multi<Scope>> drifted = List.of(changed, moved.stream(), present(events, watches::movedBy));
        stages.each(stages.distinct("drift", TRANSCRIPT_LAG), drifted, this::prepareBriefings);

        List<Multi<Due>> unsynced = List.of(changes.stream().map(_ -> Due.NOW), opened.stream());
        stages.all(stages.distinct("gather", BEFORE_SYNC), unsynced, _ -> syncs.emit(Due.NOW));
        Batches<Due> sync = stages.distinct("sync", TRANSCRIPT_LAG);
        BooleanSupplier mended = () -> crib.machines().remote().failures() == 0;
        var pipeline = new Retrying("sync", this::sync, mended, crib.log(), sync.thread, FIRST_SYNC_RETRY);
        stages.run(sync, List.of(syncs.stream()), _ -> pipeline.run(syncs.stream()));

        new ReflectPipeline(crib, crib.reflecting(), () -> flush(COMMAND_PATIENCE, List.of(capture, records, notes)))
                .start(stages, reflections, changes.stream(), every(BETWEEN_BLIND_SCANS));

        Multi<Due> blind = every(BETWEEN_BLIND_SCANS).filter(_ -> !hasStore.getAsBoolean() || watcher.isBlind());
        stages.all(scan, List.of(scans.stream(), every(BETWEEN_SCANS), blind), _ -> scan());
        stages.all(stages.distinct("upkeep", AT_ONCE), List.of(scanned.stream()), _ -> upkeep());

        // Resting must not count as activity.
        stages.idly(stages.distinct("rest", BEFORE_REST), activity.stream(), this::rest);
        stages.subscribe("watch", events.filter(path -> hasStore.getAsBoolean() && watches.follow(path)), this::touch);
        scans.emit(Due.NOW);
    }

    /** Returns when everything that has happened so far is captured, indexed and announced. */
    void settle() {
        scan.flush(COMMAND_PATIENCE);
        watches.addAgentMemory();
        if (!watcher.isPrompt()) housekeeping.reconcile();
        flush(COMMAND_PATIENCE, List.of(capture, records, notes, notices, history, summaries, notes));
    }

    /** Returns when the files that a command has written are indexed and announced. */
    void publish(List<Path> written) {
        written.forEach(path -> touched.emit(new Touched(path, false)));
        flush(COMMAND_PATIENCE, List.of(notes, notices, history, summaries, notes));
    }

    /** Puts off the next rest, or calls for one. */
    void wasBusy() {
        activity.emit(Due.NOW);
    }

    @Override
    public void committed(ChangeSet set) {
        set.files().forEach(this::touch);
    }

    @Override
    public void indexed(List<Change> batch) {
        batch.forEach(changes::emit);
    }

    @Override
    public void refresh() {
        hurry(List.of(notes, notices));
    }

    @Override
    public void awaitWrites() {
        flush(OWN_WRITES_PATIENCE, List.of(records, notes));
    }

    @Override
    public void sessionOpened(LiveSession session) {
        watches.addCheckout(session.place());
        watches.addAgentMemory();
        hurry(List.of(capture, records, notes, notices));
    }

    @Override
    public void turnStarted(LiveSession session) {
        betweenTurns.remove(session.transcript());
    }

    @Override
    public void turnEnded(LiveSession session, int every) {
        if (every == 0 || !session.transcript().isAbsolute()) return;
        var turn = new Turn(session, every);
        watcher.watch(Io.parent(session.transcript()));
        betweenTurns.put(session.transcript(), turn);
        turns.emit(turn);
    }

    @Override
    public void milestone() {
        syncs.emit(Due.NOW);
        reflections.emit(Due.NOW);
    }

    @Override
    public void close() {
        stages.close();
        Io.run(watcher::close);
    }

    void awaitTermination() {
        stages.awaitTermination();
    }

    /** While records pour in, the lessons that come with them wait too. */
    private void touch(Path path) {
        boolean record = Io.parent(Conversation.recordOf(path)).endsWith(Kind.SESSION.folder());
        touched.emit(new Touched(path, record || records.backlog() > FEW));
    }

    private void prepareBriefings(Scope scope) {
        for (Workplace place : watches.checkouts()) {
            if (place.scopes().contains(scope)) housekeeping.prepareBriefing(place);
        }
    }

    private Uni<Void> sync() {
        capture.flush(COMMAND_PATIENCE);
        return crib.machines().syncInBackground();
    }

    /** The one routine for start-up and for whatever events have missed. */
    private void scan() {
        watches.addStore();
        watches.addAgentMemory();
        housekeeping.scan();
        betweenTurns.values().removeIf(turn -> !housekeeping.isLive(turn.session()));
        scanned.emit(Due.NOW);
    }

    private void upkeep() {
        for (Workplace place : housekeeping.recentPlaces()) {
            if (watches.addCheckout(place)) moved.emit(place.project());
        }
        syncs.emit(Due.NOW);
        reflections.emit(Due.NOW);
        if (housekeeping.isNewDay()) housekeeping.tidyUp();
    }

    private void rest() {
        if (!hasStore.getAsBoolean()) return;
        if (housekeeping.compactIndex()) watches.checkouts().forEach(housekeeping::prepareBriefing);
        footprint.shrink();
    }

    private void hurry(List<Batches<?>> wanted) {
        if (records.backlog() + notes.backlog() <= FEW) flush(HOOK_PATIENCE, wanted);
    }

    private static void flush(Duration patience, List<Batches<?>> inOrder) {
        long deadline = System.nanoTime() + patience.toNanos();
        inOrder.forEach(stage -> stage.flush(Duration.ofNanos(deadline - System.nanoTime())));
    }

    private static <T> Multi<T> present(Multi<Path> events, Function<Path, Optional<T>> meaning) {
        return events.map(meaning).filter(Optional::isPresent).map(Optional::orElseThrow);
    }

    private static Multi<Due> every(Duration period) {
        return Multi.createFrom().ticks().startingAfter(period).every(period).map(_ -> Due.NOW);
    }
}
