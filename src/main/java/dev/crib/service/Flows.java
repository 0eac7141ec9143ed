package dev.crib.service;

import static java.util.stream.Collectors.toSet;

import dev.crib.app.Background;
import dev.crib.app.Crib;
import dev.crib.app.Standing;
import dev.crib.app.Syncing;
import dev.crib.disk.Disk;
import dev.crib.disk.Io;
import dev.crib.index.Change;
import dev.crib.index.Filter;
import dev.crib.project.Sightings;
import dev.crib.project.Site;
import dev.crib.store.Conversation;
import dev.crib.store.Kind;
import dev.crib.text.CribException;
import dev.crib.window.Window;
import dev.crib.wire.ServiceLock;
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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The service's work: file events feed capture and the index, and the index feeds notices. */
@Singleton
class Flows implements Background {
    private static final Duration RECENT = Duration.ofDays(14);

    private record Turn(Window window, int every) {}

    private final Crib crib;
    private final ServiceLock lock;
    private final Timing timing;
    private final Watcher watcher;
    private final Flow<Turn> capture;
    private final Flow<Path> index;
    /** Indexes session records, which are large, and which a prompt need not wait for. */
    private final Flow<Path> records;

    private final Flow<Change> notify;
    private final Flow<Boolean> scan;
    private final Flow<Boolean> syncSoon;
    private final Flow<Site> survey;
    private final AtomicBoolean scanned = new AtomicBoolean();
    /** The checkouts that sessions have started in, by the folders in which git notes that a branch has moved. */
    private final Map<Path, Site> checkouts = new ConcurrentHashMap<>();

    private final Flow<Boolean> sync;
    /** By transcript, the sessions between turns. Their last records often reach the file after the hook. */
    private final Map<Path, Turn> resting = new ConcurrentHashMap<>();

    private final List<Cancellable> subscriptions = new CopyOnWriteArrayList<>();
    private volatile Map<Path, String> watchedForeign = Map.of();

    Flows(Crib crib, ServiceLock lock, Timing timing) {
        this.crib = crib;
        this.lock = lock;
        this.timing = timing;
        watcher = new Watcher(crib.log);
        capture = flow("capture", timing.transcriptLag(), this::capture);
        index = flow("index", timing.gather(), this::index);
        records = flow("records", timing.gather(), this::index);
        sync = flow("sync", timing.transcriptLag(), _ -> sync());
        survey = flow(
                "survey",
                timing.transcriptLag(),
                sites -> sites.stream()
                        .filter(site -> Files.isDirectory(site.root()))
                        .forEach(site -> new Standing(crib, site, "")
                                .catchUp()
                                .briefing(crib.config(), Map.of(), Optional.empty())));
        syncSoon = flow("gather", timing.syncAfter(), sync::submit);
        notify = flow("notify", Duration.ofMillis(1), changes -> {
            crib.react(changes);
            reindex(crib.store.takeWritten());
            syncSoon.submit(List.of(true));
            Set<String> scopes =
                    changes.stream().map(change -> change.note().scope()).collect(toSet());
            survey.submit(checkouts.values().stream()
                    .filter(site -> !Collections.disjoint(site.scopes(), scopes))
                    .toList());
        });
        scan = flow("scan", Duration.ofMillis(1), _ -> scan());
    }

    void start() {
        crib.sendChangesTo(notify::submit);
        Disk.createFolder(crib.layout.memory());
        subscriptions.add(
                watcher.events().subscribe().with(this::route, failure -> crib.log.failure("watch", failure)));
        every(timing.rescan(), () -> true);
        every(timing.blindRescan(), () -> watcher.isBlind() || !lock.isIntact());
        scan.submit(List.of(true));
    }

    void stop() throws IOException {
        subscriptions.forEach(Cancellable::cancel);
        watcher.close();
        List.of(scan, capture, records, index, notify, survey, syncSoon, sync).forEach(Flow::close);
    }

    /** Returns when everything that has happened so far is captured, indexed and announced. */
    void settle() {
        scan.drain();
        watchOutside();
        if (!watcher.isPrompt()) crib.index.reconcile();
        List.of(capture, records, index, notify, index).forEach(Flow::drain);
    }

    @Override
    public void refresh() {
        index.drainIfQuick();
        notify.drainIfQuick();
    }

    @Override
    public void windowOpened(Window window) {
        if (!checkouts.containsValue(window.site())) watch(window.site());
        watchOutside();
        capture.drainIfQuick();
        records.drainIfQuick();
        refresh();
    }

    @Override
    public void turnStarted(Window window) {
        resting.remove(window.transcript());
    }

    @Override
    public void turnEnded(Window window, int every) {
        if (every == 0 || !window.transcript().isAbsolute()) return;
        var turn = new Turn(window, every);
        watcher.watch(Io.parent(window.transcript()));
        resting.put(window.transcript(), turn);
        capture.submit(List.of(turn));
    }

    @Override
    public void milestone() {
        sync.submit(List.of(true));
    }

    /** From then on, the next briefing is worked out ahead whenever the checkout or its memory changes. */
    private void watch(Site site) {
        site.checkout()
                .ifPresent(checkout -> Stream.of(
                                checkout.gitFolder().resolve("logs"),
                                checkout.commonFolder().resolve("logs/refs/heads"),
                                checkout.commonFolder().resolve("logs/refs/remotes/origin"))
                        .forEach(folder -> {
                            checkouts.put(folder, site);
                            watcher.watch(folder);
                        }));
    }

    private void sync() {
        capture.drain();
        new Syncing(crib).inBackground();
    }

    private void route(Path path) {
        try {
            Turn turn = resting.get(path);
            if (turn != null) capture.submit(List.of(turn));
            Site moved = checkouts.get(Io.parent(path));
            if (moved != null) survey.submit(List.of(moved));
            if (Io.name(path).startsWith(".")
                    || (Io.name(path).endsWith(".jsonl") && !path.startsWith(crib.layout.memory()))
                    || hasLostStore()) return;
            boolean holdsNotes = path.startsWith(crib.layout.memory())
                    || watchedForeign.keySet().stream().anyMatch(path::startsWith);
            if (!Files.exists(path)) watcher.drop(path);
            if (holdsNotes) {
                watcher.watchTree(path);
                reindex(List.of(path));
            } else if (!path.startsWith(crib.layout.state("")) && Files.isDirectory(path)) {
                watchedForeign = Map.of();
                watchOutside();
            }
        } catch (RuntimeException e) {
            crib.log.failure("watch", e);
        }
    }

    /** Claude Code's memory folders, and the folders above them, since most do not exist yet. */
    private synchronized void watchOutside() {
        Map<Path, String> foreign = crib.sources.foreign();
        if (foreign.equals(watchedForeign)) return;
        Set<Path> folders = Stream.of(foreign, watchedForeign)
                .flatMap(each -> each.keySet().stream())
                .collect(toSet());
        watchedForeign = foreign;
        watcher.watch(crib.claude.root());
        watcher.watch(crib.claude.projects());
        for (Path folder : foreign.keySet()) {
            watcher.watch(Io.parent(folder));
            watcher.watchTree(folder);
        }
        // A project that has just been opened here may have memory waiting for it.
        syncSoon.submit(List.of(true));
        index.submit(folders.stream().filter(Files::isDirectory).toList());
    }

    private void capture(List<Turn> turns) {
        turns.forEach(turn -> crib.recorder.afterTurn(turn.window(), turn.every()));
        reindex(crib.store.takeWritten());
    }

    private void reindex(Collection<Path> paths) {
        for (Path path : paths)
            (Io.parent(Conversation.recordOf(path)).endsWith(Kind.SESSION.folder()) ? records : index)
                    .submit(List.of(path));
    }

    private void index(List<Path> paths) {
        crib.index.repairing(() -> crib.index.update(paths));
        crib.problems.clear("index");
        crib.prunePromotions();
    }

    /** The one routine for start-up and for whatever events have missed. */
    private void scan() {
        watcher.watch(crib.layout.root());
        watcher.watch(crib.layout.state(""));
        watcher.watchTree(crib.layout.memory());
        watchOutside();
        if (scanned.getAndSet(true) || !crib.index.repair()) crib.index.reconcile();
        crib.sweep();
        crib.daily();
        for (Sightings.Sighting seen : crib.sightings.all()) {
            var site = new Site(crib.projects.current(seen.project()), seen.root());
            if (checkouts.containsValue(site)
                    || crib.index
                                    .catalog()
                                    .count(Filter.LIVE
                                            .scope(site.project())
                                            .since(Instant.now().minus(RECENT).truncatedTo(ChronoUnit.DAYS)))
                            == 0) continue;
            watch(site);
            survey.submit(List.of(site));
        }
        sync.submit(List.of(true));
        resting.values()
                .removeIf(turn -> crib.windows.get(turn.window().session()).isEmpty());
        // Gives memory back, and unmaps index files that are gone.
        System.gc();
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
                .with(_ -> scan.submit(List.of(true))));
    }

    private <T> Flow<T> flow(String name, Duration gather, Consumer<List<T>> work) {
        return new Flow<>(
                name,
                gather,
                batch -> {
                    if (!hasLostStore()) work.accept(batch);
                },
                failure -> {
                    crib.log.failure(name, failure);
                    if (name.equals("index") || name.equals("records"))
                        crib.problems.report("index", "The index is out of date: " + CribException.describe(failure));
                });
    }
}
