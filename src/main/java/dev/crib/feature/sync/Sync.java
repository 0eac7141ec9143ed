package dev.crib.feature.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Locks;
import dev.crib.base.system.Problems;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Projects;
import io.smallrye.mutiny.Uni;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.jgit.lib.ObjectId;

/**
 * Fetches, merges and pushes. History stays a line: each sync is one commit on the remote's tip, made again if outrun.
 */
public final class Sync {
    private static final int ATTEMPTS = 5;

    /** How to sync. */
    public enum Mode {
        BOTH_WAYS,
        ALLOWING_DELETIONS,
        PUSH_ONLY,
        /** Brings back what is missing here, and sends nothing. */
        RECOVER
    }

    /** A remote, and what this machine is called there. */
    public record Address(String url, String machine) {}

    /** {@code accepted} are incoming versions that the person has approved. {@code remote} is connected first. */
    public record Request(Mode mode, Map<String, String> accepted, Optional<Address> remote) {
        public static Request of(Mode mode) {
            return new Request(mode, Map.of(), Optional.empty());
        }
    }

    /** One sync, as its machine committed it. */
    public record Commit(Instant time, String machine, String subject) {}

    /** There is more to merge than there was when this attempt began. */
    private static final class Outrun extends RuntimeException {}

    private final Environment environment;
    private final NoteStore store;
    private final Layout layout;
    private final Disk disk;
    private final Projects projects;
    private final Problems problems;
    private final Supplier<SyncScope> scopes;
    private final Runnable purge;

    /** {@code purge} destroys the notes of newly arrived tombstones. */
    public Sync(
            Environment environment,
            NoteStore store,
            Projects projects,
            Problems problems,
            Supplier<SyncScope> scopes,
            Runnable purge) {
        this.environment = environment;
        this.store = store;
        this.layout = store.layout();
        this.disk = store.disk();
        this.projects = projects;
        this.problems = problems;
        this.scopes = scopes;
        this.purge = purge;
    }

    /** Each subscription is one sync. A failure is noted for the person, and goes on to the subscriber. */
    public Uni<SyncReport> run(Request request) {
        return Uni.createFrom()
                .item(SyncReport::new)
                .call(report -> Uni.createFrom()
                        .item(() -> locked(remote -> attempt(remote, request, report)))
                        .onFailure(Outrun.class)
                        .retry()
                        .atMost(ATTEMPTS - 1))
                .onFailure(Outrun.class)
                .transform(_ -> locked(remote -> noted(new CribException("The remote refused " + ATTEMPTS
                        + " pushes, because it kept changing or is locked. Nothing is lost; try again."))));
    }

    /** Checks that the remote can be reached, and only then remembers it. */
    public RemoteConfig connect(Address address) {
        return locked(before -> {
            String given = address.url();
            Path folder = environment.resolve(given);
            String url =
                    given.contains("://") || (given.contains(":") && !Files.exists(folder)) ? given : folder.toString();
            if (!url.equals(before.url())) Mirror.discard(layout);
            try (var mirror = new Mirror(environment, layout, url)) {
                mirror.fetch();
            }
            RemoteConfig remote = before.connected(url, address.machine());
            remote.save(store);
            return remote;
        });
    }

    public void setPaused(boolean paused) {
        Locks.run(
                lock(layout),
                () -> RemoteConfig.read(layout).required().pausing(paused).save(store));
    }

    /** The text of an incoming version that waits for the person. */
    public String text(String version) {
        if (isDeletion(version)) return version;
        Optional<byte[]> content = inMirror(mirror -> mirror.read(FileVersion.parse(version)));
        return content.map(bytes -> new String(bytes, UTF_8)).orElse("Run `crib sync` to fetch it.");
    }

    public static boolean isDeletion(String version) {
        return version.equals(SyncRound.DELETED);
    }

    /** The remote's latest commits, as last fetched. */
    public List<Commit> log(int limit) {
        return inMirror(mirror -> mirror.log("", limit));
    }

    /**
     * After a purge, this machine's copy of the remote goes. A sync that is using it sees the mark, and does that
     * itself.
     */
    public static void forgetHistory(NoteStore store) {
        Layout layout = store.layout();
        if (!RemoteConfig.read(layout).exists()) return;
        store.disk().write(scrubMark(layout), "");
        Locks.runIfFree(lock(layout), () -> Mirror.discard(layout));
    }

    private SyncReport attempt(RemoteConfig known, Request request, SyncReport report) {
        RemoteConfig remote = request.remote().map(this::connect).orElseGet(known::required);
        Mode mode = request.mode();
        long scrubbed;
        try (var mirror = new Mirror(environment, layout, remote.url())) {
            mirror.fetch();
            SyncScope scope = scopes.get();
            Map<String, FileVersion> files = mirror.files();
            mirror.read(files.get("memory/format"))
                    .ifPresent(format -> NoteStore.checkFormat(new String(format, UTF_8), "The remote"));
            scrubbed = disk.isPreview() ? 0 : takeTombstones(mirror, files, scope);
            exchange(mirror, files, scope, remote, request, report);
            if (report.received.contains(scope.instructions))
                report.changedInstructions = Optional.of(scope.agent.instructions());
            if (mode != Mode.PUSH_ONLY
                    && !disk.isPreview()
                    && report.received.stream().anyMatch(name -> name.endsWith("/" + NoteLocation.PROJECT))
                    && projects.uniteTwins()) throw new Outrun();
            if (scrubbed != 0) mirror.dropHistory();
        } catch (Outrun e) {
            throw e;
        } catch (RuntimeException e) {
            // The mirror is only a copy, so whatever may be wrong with it is cured by starting afresh.
            if (!(e instanceof CribException) || Files.exists(scrubMark(layout))) Mirror.discard(layout);
            throw noted(e);
        }
        if (disk.isPreview()) return report;
        if (Io.fingerprint(scrubMark(layout)) != scrubbed) Mirror.discard(layout);
        else if (mode != Mode.RECOVER) disk.delete(scrubMark(layout));
        RemoteConfig.read(layout)
                .succeeded(store.now(), mode == Mode.PUSH_ONLY ? remote.held() : report.held, report.heldBack)
                .save(store);
        problems.clear("sync");
        return report;
    }

    private void exchange(
            Mirror mirror,
            Map<String, FileVersion> files,
            SyncScope scope,
            RemoteConfig remote,
            Request request,
            SyncReport report) {
        Mode mode = request.mode();
        var base = new SyncBase(layout, disk.isPreview() ? Disk.preview() : disk, mirror);
        followFolders(remote, scope, base);
        Map<String, FileVersion> agreed = Map.copyOf(base.files);
        report.commitsBehind =
                Math.max(report.commitsBehind, mirror.log(base.commit, 1000).size());
        var local = new LocalFiles(scope, store);
        var deletions = new Deletions(scope, mirror, layout, store.tombstones());
        if (mode == Mode.RECOVER)
            base.files
                    .entrySet()
                    .removeIf(file -> !file.getValue().equals(local.versions.get(file.getKey()))
                            && !deletions.isPurged(file.getKey(), file.getValue()));
        else if (mode != Mode.ALLOWING_DELETIONS) deletions.check(base.files, local);
        report.heldBack.putAll(local.heldBack);
        var conflicts = new Conflicts(store, scope, remote.machine());
        var round = new SyncRound(
                scope, mirror, deletions, conflicts, local, base.files, files, request, report, disk.isPreview());
        round.pull();
        String tip = mirror.tip().map(ObjectId::name).orElse("");
        boolean moved = !tip.equals(base.commit) || !agreed.equals(base.files);
        base.commit = tip;
        if (moved) base.save();
        var next = new HashMap<>(files);
        Set<String> staged = mode == Mode.RECOVER ? Set.of() : round.stage(next);
        if (!staged.isEmpty() && !disk.isPreview()) {
            ObjectId commit = mirror.commit(next, remote.machine(), Text.count(staged.size(), "file") + " changed");
            staged.forEach(name -> base.files.compute(name, (_, _) -> next.get(name)));
            base.expect(commit.name());
            if (!mirror.push(commit)) throw new Outrun();
            base.confirm();
        }
        report.sent.addAll(staged);
    }

    /**
     * Before anything else, so that an edit made here to a purged note is never sent. Returns the mark's fingerprint.
     */
    private long takeTombstones(Mirror mirror, Map<String, FileVersion> files, SyncScope scope) {
        files.forEach((name, version) -> {
            if (!name.startsWith(SyncScope.PURGED) || !version.isFile()) return;
            scope.local(name)
                    .filter(file -> !Files.exists(file) && !scope.isLinked(name, file))
                    .ifPresent(file -> mirror.read(version).ifPresent(content -> {
                        // Marked first, so that a kill before the purge is over leads to another.
                        disk.write(scrubMark(layout), "");
                        store.change(tx -> tx.writeFile(file, content));
                    }));
        });
        if (Files.exists(scrubMark(layout))) purge.run();
        return Io.fingerprint(scrubMark(layout));
    }

    /** If a project's folder here has changed, what was agreed about the old one says nothing about the new. */
    private void followFolders(RemoteConfig remote, SyncScope scope, SyncBase base) {
        var folders = new TreeMap<>(remote.folders());
        scope.agentMemory.forEach((project, folder) -> {
            String before = folders.put(project.id(), folder.toString());
            if (before != null
                    && !before.equals(folder.toString())
                    && base.files.keySet().removeIf(name -> name.startsWith(scope.agentMemoryRow + project + "/")))
                base.save();
        });
        if (!folders.equals(remote.folders()) && !disk.isPreview())
            remote.withFolders(folders).save(store);
    }

    private RuntimeException noted(RuntimeException failure) {
        if (disk.isPreview()) return failure;
        RemoteConfig remote = RemoteConfig.read(layout).failed(Redactor.redact(CribException.describe(failure)));
        remote.save(store);
        if (remote.keepsFailing()) problems.report("sync", "Sync keeps failing: " + remote.lastError());
        return failure;
    }

    private <T> T inMirror(Function<Mirror, T> question) {
        return locked(remote -> {
            try (var mirror = new Mirror(environment, layout, remote.required().url())) {
                return question.apply(mirror);
            }
        });
    }

    private <T> T locked(Function<RemoteConfig, T> work) {
        return Locks.get(lock(layout), () -> work.apply(RemoteConfig.read(layout)));
    }

    private static Path lock(Layout layout) {
        return layout.local("sync.lock");
    }

    private static Path scrubMark(Layout layout) {
        return layout.local("sync-scrub");
    }
}
