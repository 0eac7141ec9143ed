package dev.crib.entry.service;

import static java.util.stream.Collectors.toSet;

import dev.crib.app.Background;
import dev.crib.app.Crib;
import dev.crib.app.ProjectStatus;
import dev.crib.app.Syncing;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.ServiceLock;
import dev.crib.base.text.CribException;
import dev.crib.memory.search.Change;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Workplace;
import io.quarkus.runtime.Quarkus;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.subscription.Cancellable;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The service's work: file events feed capture and the index, and the index feeds notices. */
@Singleton
class Flows implements Background {
    private static final Duration RECENT = Duration.ofDays(14);
    private static final Duration AT_ONCE = Duration.ofMillis(1);
    private static final Duration HOOK_PATIENCE = Duration.ofMillis(200);
    /** More files than this mean a backfill, an import or a sync, which no hook waits for. */
    private static final int FEW = 16;

    private static final List<Boolean> ONCE = List.of(true);

    private record Turn(LiveSession window, int every) {}

    private final Crib crib;
    private final ServiceLock lock;
    private final Timing timing;
    private final Watcher watcher;
    private final Watches watches;
    private final Flow<Turn> capture;
    private final Flow<Path> index;
    /** Indexes session records, which are large, and which a prompt need not wait for. */
    private final Flow<Path> records;

    private final Flow<Change> notify;
    private final Flow<Workplace> survey;
    private final Flow<Boolean> syncSoon;
    private final Flow<Boolean> sync;
    private final Flow<Boolean> scan;
    private final Flow<Boolean> upkeep;
    private final Flow<Boolean> rest;
    private final Footprint footprint = new Footprint();

    /** By transcript, the sessions between turns. Their last records often reach the file after the hook. */
    private final Map<Path, Turn> betweenTurns = new ConcurrentHashMap<>();

    private final List<Cancellable> subscriptions = new CopyOnWriteArrayList<>();

    Flows(Crib crib, ServiceLock lock, Timing timing) {
        this.crib = crib;
        this.lock = lock;
        this.timing = timing;
        watcher = new Watcher(crib.log);
        rest = new Flow<>("rest", timing.idleAfter(), _ -> rest(), failure -> crib.log.failure("rest", failure));
        capture = flow("capture", timing.transcriptLag(), this::capture);
        index = flow("index", timing.gather(), this::index);
        records = flow("records", timing.transcriptLag(), this::index);
        notify = flow("notify", AT_ONCE, this::react);
        survey = flow("survey", timing.transcriptLag(), sites -> sites.forEach(this::prepareBriefing));
        sync = flow("sync", timing.transcriptLag(), _ -> sync());
        syncSoon = flow("gather", timing.syncAfter(), sync::submit);
        scan = flow("scan", AT_ONCE, _ -> scan());
        upkeep = flow("upkeep", AT_ONCE, _ -> upkeep());
        watches = new Watches(crib, watcher, folders -> {
            // A project that has just been opened here may have memory waiting for it.
            syncSoon.submit(ONCE);
            index.submit(folders);
        });
    }

    void start() {
        crib.sendChangesTo(notify::submit);
        Disk.createFolder(crib.layout.memory());
        subscriptions.add(
                watcher.events().subscribe().with(this::route, failure -> crib.log.failure("watch", failure)));
        every(timing.rescan(), () -> true);
        every(timing.blindRescan(), () -> watcher.isBlind() || !lock.isIntact());
        scan.submit(ONCE);
    }

    void stop() throws IOException {
        subscriptions.forEach(Cancellable::cancel);
        watcher.close();
        List.of(scan, upkeep, capture, records, index, notify, survey, syncSoon, sync, rest)
                .forEach(Flow::close);
    }

    /** Returns when everything that has happened so far is captured, indexed and announced. */
    void settle() {
        scan.drain();
        watches.addForeign();
        if (!watcher.isPrompt()) crib.index.reconcile();
        List.of(capture, records, index, notify, index).forEach(Flow::drain);
    }

    /** Returns when the files that a command has written are indexed and announced. */
    void publish(List<Path> written) {
        index.submit(written);
        List.of(index, notify, index).forEach(Flow::drain);
    }

    /** Puts off the next rest, or calls for one. */
    void wasBusy() {
        rest.submit(ONCE);
    }

    @Override
    public void refresh() {
        hurry(List.of(index, notify));
    }

    @Override
    public void windowOpened(LiveSession window) {
        watches.addCheckout(window.site());
        watches.addForeign();
        hurry(List.of(capture, records, index, notify));
    }

    @Override
    public void turnStarted(LiveSession window) {
        betweenTurns.remove(window.transcript());
    }

    @Override
    public void turnEnded(LiveSession window, int every) {
        if (every == 0 || !window.transcript().isAbsolute()) return;
        var turn = new Turn(window, every);
        watcher.watch(Io.parent(window.transcript()));
        betweenTurns.put(window.transcript(), turn);
        capture.submit(List.of(turn));
    }

    @Override
    public void milestone() {
        sync.submit(ONCE);
    }

    private void hurry(List<Flow<?>> flows) {
        if (records.backlog() + index.backlog() > FEW) return;
        long deadline = System.nanoTime() + HOOK_PATIENCE.toNanos();
        flows.forEach(flow -> flow.hurry(Duration.ofNanos(deadline - System.nanoTime())));
    }

    private void route(Path path) {
        try {
            Turn turn = betweenTurns.get(path);
            if (turn != null) capture.submit(List.of(turn));
            watches.movedBy(path).ifPresent(site -> survey.submit(List.of(site)));
            boolean transcript = Io.name(path).endsWith(".jsonl") && !path.startsWith(crib.layout.memory());
            if (!Io.name(path).startsWith(".") && !transcript && !hasLostStore() && watches.follow(path))
                reindex(List.of(path));
        } catch (RuntimeException e) {
            crib.log.failure("watch", e);
        }
    }

    private void capture(List<Turn> turns) {
        turns.forEach(turn -> crib.recorder.afterTurn(turn.window(), turn.every()));
        reindex(crib.store.takeWritten());
    }

    /** While records pour in, the lessons that come with them wait too. */
    private void reindex(Collection<Path> paths) {
        for (Path path : paths) {
            boolean record = Io.parent(Conversation.recordOf(path)).endsWith(Kind.SESSION.folder());
            (record || records.backlog() > FEW ? records : index).submit(List.of(path));
        }
    }

    private void index(List<Path> paths) {
        crib.index.repairing(() -> crib.index.update(paths));
        crib.problems.clear("index");
        crib.prunePromotions();
    }

    private void react(List<Change> changes) {
        crib.react(changes);
        reindex(crib.store.takeWritten());
        syncSoon.submit(ONCE);
        Set<String> scopes =
                changes.stream().map(change -> change.note().scope()).collect(toSet());
        survey.submit(watches.checkouts().stream()
                .filter(site -> !Collections.disjoint(site.scopes(), scopes))
                .toList());
    }

    /** What it works out is remembered, so the session that starts next does not wait for it. */
    private void prepareBriefing(Workplace site) {
        if (Files.isDirectory(site.root()))
            new ProjectStatus(crib, site, "").catchUp().briefing(crib.config(), Map.of(), Optional.empty());
    }

    private void sync() {
        capture.drain();
        new Syncing(crib).inBackground();
    }

    /** The one routine for start-up and for whatever events have missed. */
    private void scan() {
        watches.addStore();
        watches.addForeign();
        crib.index.verify();
        crib.sweep();
        betweenTurns
                .values()
                .removeIf(turn -> crib.windows.get(turn.window().session()).isEmpty());
        upkeep.submit(ONCE);
    }

    private void upkeep() {
        crib.daily();
        Filter recent = Filter.LIVE.since(Instant.now().minus(RECENT).truncatedTo(ChronoUnit.DAYS));
        survey.submit(crib.sites().stream()
                .filter(site ->
                        crib.index.catalog().count(recent.scope(site.project())) > 0 && watches.addCheckout(site))
                .toList());
        sync.submit(ONCE);
    }

    private void rest() {
        if (hasLostStore()) return;
        if (crib.index.compact()) watches.checkouts().forEach(this::prepareBriefing);
        footprint.shrink();
    }

    private boolean hasLostStore() {
        if (!lock.isIntact()) Quarkus.asyncExit();
        return !lock.isIntact();
    }

    private void every(Duration period, BooleanSupplier due) {
        subscriptions.add(Multi.createFrom()
                .ticks()
                .startingAfter(period)
                .every(period)
                .onOverflow()
                .drop()
                .filter(_ -> due.getAsBoolean())
                .subscribe()
                .with(_ -> scan.submit(ONCE)));
    }

    private <T> Flow<T> flow(String name, Duration lull, Consumer<List<T>> work) {
        return new Flow<>(
                name,
                lull,
                batch -> {
                    if (!hasLostStore()) work.accept(batch);
                    wasBusy();
                },
                failure -> {
                    crib.log.failure(name, failure);
                    if (name.equals("index") || name.equals("records"))
                        crib.problems.report("index", "The index is out of date: " + CribException.describe(failure));
                });
    }
}
