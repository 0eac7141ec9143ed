package dev.crib.feature.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Locks;
import dev.crib.base.system.Problems;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Tombstones;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.jgit.lib.ObjectId;

/** Fetches, merges and pushes. History stays a line: each sync is one commit on the remote's tip, made again if outrun. */
public final class Sync {
    private static final int ATTEMPTS = 5;
    public static final int FAILURES_WORTH_TELLING = 3;

    /** How to sync. */
    public enum Mode {
        BOTH_WAYS,
        ALLOWING_DELETIONS,
        PUSH_ONLY,
        /** Brings back what is missing here, and sends nothing. */
        RECOVER
    }

    /** What sync needs of the rest of Crib. {@code purge} destroys the notes of newly arrived tombstones. */
    public record Parts(
            Environment environment,
            NoteStore store,
            Projects projects,
            Problems problems,
            Supplier<Map<String, Path>> projectMemory,
            Function<Map<String, Path>, SyncScope> table,
            Runnable purge) {}

    private final Parts parts;
    private final Layout layout;
    private final Disk disk;

    public Sync(Parts parts) {
        this.parts = parts;
        this.layout = parts.store().layout();
        this.disk = parts.store().disk();
    }

    /** Checks that the remote can be reached, and only then remembers it. */
    public void connect(String address, String machine) {
        locked(link -> connect(link, address, machine));
    }

    public SyncReport recover(String address, String machine) {
        return locked(link -> run(connect(link, address, machine), Mode.RECOVER, Map.of()));
    }

    private RemoteConfig connect(RemoteConfig link, String address, String machine) {
        Path folder = parts.environment().workingDirectory().resolve(address);
        String url = address.contains("://") || (address.contains(":") && !Files.exists(folder))
                ? address
                : folder.normalize().toString();
        if (!url.equals(link.url())) Disk.SCRATCH.delete(Mirror.folder(layout));
        try (var mirror = new Mirror(parts.environment(), url)) {
            mirror.fetch();
        }
        link.json().put("url", url).put("machine", machine).remove(List.of("failures", "lastError"));
        link.save(disk);
        return link;
    }

    /** The text of an incoming version that waits for the person. */
    public String text(String version) {
        return locked(link -> {
            try (var mirror = new Mirror(parts.environment(), require(link).url())) {
                return version.contains(":")
                        ? mirror.read(FileVersion.parse(version))
                                .map(bytes -> new String(bytes, UTF_8))
                                .orElse("Run `crib sync` to fetch it.")
                        : version;
            }
        });
    }

    public void setPaused(boolean paused) {
        locked(link -> {
            require(link).json().put("paused", paused);
            link.save(disk);
            return true;
        });
    }

    public SyncReport run(Mode mode, Map<String, String> accepted) {
        return locked(link -> run(require(link), mode, accepted));
    }

    private SyncReport run(RemoteConfig link, Mode mode, Map<String, String> accepted) {
        try {
            SyncReport report = attempts(link, mode, accepted);
            link.json().put("lastSuccess", Dates.stamp(Instant.now())).remove(List.of("failures", "lastError"));
            if (mode != Mode.PUSH_ONLY) report.held.forEach(link.json().putObject("held")::put);
            report.heldBack.forEach(link.json().putObject("heldBack")::put);
            if (!disk.isPreview()) parts.problems().clear("sync");
            return report;
        } catch (RuntimeException e) {
            String cause = Redactor.redact(CribException.describe(e));
            link.json()
                    .put("failures", link.failures() + 1)
                    .put("lastFailure", Dates.stamp(Instant.now()))
                    .put("lastError", cause);
            if (link.failures() >= FAILURES_WORTH_TELLING && !disk.isPreview())
                parts.problems().report("sync", "Sync keeps failing: " + cause);
            // The mirror is only a copy, so whatever may be wrong with it is cured by starting afresh.
            if (!(e instanceof CribException) || cause.matches(".*(corrupt|bad object|not a git repository|broken).*"))
                Disk.SCRATCH.delete(Mirror.folder(layout));
            throw e;
        } finally {
            if (!disk.isPreview()) link.save(disk);
        }
    }

    /** Time, machine and subject of each of the remote's latest commits, as last fetched. */
    public List<List<String>> log(int limit) {
        return locked(link -> {
            try (var mirror = new Mirror(parts.environment(), require(link).url())) {
                return mirror.log("", limit).stream()
                        .map(commit -> List.of(Dates.minute(commit.time()), commit.machine(), commit.subject()))
                        .toList();
            }
        });
    }

    /** After a purge: this machine's copy of the remote goes now, and comes back without its history. */
    public static void forgetHistory(Layout layout) {
        if (!new RemoteConfig(layout).exists()) return;
        Disk.durable().write(layout.local("sync-scrub"), "");
        // A sync that is applying another machine's purge still needs the mirror, and drops its history itself.
        if (!Locks.isHeldHere(layout.local("sync.lock")))
            Locks.run(layout.local("sync.lock"), () -> Disk.SCRATCH.delete(Mirror.folder(layout)));
    }

    private SyncReport attempts(RemoteConfig link, Mode mode, Map<String, String> accepted) {
        var report = new SyncReport();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            try (var mirror = new Mirror(parts.environment(), link.url())) {
                mirror.fetch();
                if (!once(mirror, link, mode, accepted, report)) continue;
                if (mode != Mode.PUSH_ONLY
                        && !disk.isPreview()
                        && report.received.stream().anyMatch(name -> name.endsWith("/" + NoteLocation.PROJECT))
                        && parts.projects().uniteTwins()) continue;
                if (Files.exists(layout.local("sync-scrub")) && !disk.isPreview()) {
                    mirror.dropHistory();
                    if (mode != Mode.RECOVER) disk.delete(layout.local("sync-scrub"));
                }
                return report;
            }
        }
        throw new CribException("The remote refused " + ATTEMPTS
                + " pushes, because it kept changing or is locked. Nothing is lost; try again.");
    }

    /** False if the push was outrun. */
    private boolean once(Mirror mirror, RemoteConfig link, Mode mode, Map<String, String> accepted, SyncReport report) {
        Map<String, FileVersion> remote = mirror.files();
        mirror.read(remote.get("memory/format"))
                .ifPresent(format -> NoteStore.checkFormat(new String(format, UTF_8), "The remote"));
        var base = new SyncBase(layout, disk, mirror);
        Map<String, FileVersion> agreed = Map.copyOf(base.files);
        report.commitsBehind =
                Math.max(report.commitsBehind, mirror.log(base.commit, 1000).size());
        SyncScope table = parts.table().apply(projectMemory(link, base));
        if (!disk.isPreview()) takeTombstones(mirror, remote, table);
        var local = new LocalFiles(table, parts.store());
        var deletions = new Deletions(table, mirror, layout, new Tombstones(parts.store()));
        if (mode == Mode.RECOVER)
            base.files
                    .entrySet()
                    .removeIf(file -> !file.getValue().equals(local.versions.get(file.getKey()))
                            && !deletions.isPurged(file.getKey(), file.getValue()));
        else if (mode != Mode.ALLOWING_DELETIONS) deletions.check(base.files, local);
        report.heldBack.putAll(local.heldBack);
        var round = new SyncRound(
                deletions,
                new Conflicts(parts.store(), link.machine()),
                local,
                base.files,
                remote,
                new SyncRound.Options(mode != Mode.PUSH_ONLY, accepted),
                report);
        round.pull();
        String tip = mirror.tip().map(ObjectId::name).orElse("");
        boolean moved = !tip.equals(base.commit) || !agreed.equals(base.files);
        base.commit = tip;
        if (moved && !disk.isPreview()) base.save();
        Set<String> staged = mode == Mode.RECOVER ? Set.of() : round.stage();
        if (!staged.isEmpty() && !disk.isPreview()) {
            ObjectId commit = mirror.commit(round.next, link.machine(), Text.count(staged.size(), "file") + " changed");
            staged.forEach(name -> base.files.compute(name, (_, _) -> round.next.get(name)));
            base.expect(commit.name(), base.files);
            if (!mirror.push(commit)) return false;
            base.confirm();
        }
        report.sent.addAll(staged);
        return true;
    }

    /** Before anything else, so that an edit made here to a purged note is never sent. */
    private void takeTombstones(Mirror mirror, Map<String, FileVersion> remote, SyncScope table) {

        remote.forEach((name, version) -> {
            if (!name.startsWith(SyncScope.PURGED) || !version.isFile()) return;
            table.local(name)
                    .filter(file -> !Files.exists(file) && !table.isLinked(name, file))
                    .ifPresent(file -> mirror.read(version).ifPresent(content -> {
                        // Marked first, so that a kill before the purge is over leads to another.
                        disk.write(layout.local("sync-scrub"), "");
                        parts.store().writeFile(file, content);
                    }));
        });
        if (Files.exists(layout.local("sync-scrub"))) parts.purge().run();
    }

    /** If a project's folder here has changed, what was agreed about the old one says nothing about the new. */
    private Map<String, Path> projectMemory(RemoteConfig link, SyncBase base) {
        Map<String, Path> folders = parts.projectMemory().get();
        ObjectNode known = link.json().withObjectProperty("folders");
        folders.forEach((project, folder) -> {
            if (known.has(project) && !Json.text(known, project).equals(folder.toString()))
                base.files.keySet().removeIf(name -> name.startsWith(SyncScope.PROJECT_MEMORY + project + "/"));
            known.put(project, folder.toString());
        });
        return folders;
    }

    private static RemoteConfig require(RemoteConfig link) {
        if (!link.exists())
            throw new CribException(
                    "No remote is set. `crib sync init URL` connects one, and `crib recover URL` sets up a new machine.");
        return link;
    }

    private <T> T locked(Function<RemoteConfig, T> work) {
        return Locks.get(layout.local("sync.lock"), () -> work.apply(new RemoteConfig(layout)));
    }
}
