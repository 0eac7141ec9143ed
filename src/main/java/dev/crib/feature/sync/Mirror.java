package dev.crib.feature.sync;

import static java.util.stream.Collectors.joining;

import dev.crib.base.git.Git;
import dev.crib.base.git.Repositories;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Program;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheBuilder;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.ObjectWalk;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevObject;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.jspecify.annotations.Nullable;

/**
 * A bare copy of the remote, which can be thrown away. JGit reads and writes it; the user's own git fetches and pushes.
 */
final class Mirror implements AutoCloseable {
    private static final String BRANCH = "refs/heads/main";
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final List<String> SETTINGS = List.of(
            "gc.autoDetach=false",
            "maintenance.autoDetach=false",
            "push.followTags=false",
            "transfer.fsckObjects=true");
    private static final Pattern OUTRUN = Pattern.compile(
            "fetch first|non-fast-forward|cannot lock ref|failed to update ref|incorrect old value|already exists");

    private final Environment environment;
    private final Path folder;
    private final String url;
    private final Repository repository;

    /**
     * Read once: the git of a killed sync can still move the branch, and a commit must sit on the tree that it changed.
     */
    private @Nullable ObjectId tip;

    Mirror(Environment environment, Layout layout, String url) {
        this.environment = environment;
        this.folder = folder(layout);
        this.url = url;
        if (!Files.exists(folder.resolve("HEAD"))) create(folder);
        // Only the holder of the sync lock comes here, so any lock file is from a process that was killed.
        Stream.concat(Io.list(folder).stream(), Io.files(folder.resolve("refs")).stream())
                .filter(file -> Io.name(file).endsWith(".lock"))
                .forEach(Disk.SCRATCH::delete);
        this.repository = open(folder);
        readTip();
    }

    static void discard(Layout layout) {
        Disk.SCRATCH.delete(folder(layout));
    }

    private static Path folder(Layout layout) {
        return layout.state("remote.git");
    }

    void fetch() {
        // A pattern, because naming a branch that does not exist yet is an error.
        Program.Result result =
                git("fetch", "--quiet", "--prune", "--no-tags", "--", url, "+" + BRANCH + "*:" + BRANCH + "*");
        if (!result.succeeded()) throw failure("reached", result);
        readTip();
    }

    /** False if another machine pushed first. */
    boolean push(ObjectId commit) {
        Program.Result result =
                git("push", "--porcelain", "--no-verify", "--no-signed", "--", url, commit.name() + ":" + BRANCH);
        if (result.succeeded()) {
            Io.run(() -> moveBranch(repository, commit));
            tip = commit;
            return true;
        }
        if (OUTRUN.matcher(result.output() + result.errors()).find()) return false;
        boolean rejected = result.output().contains("rejected");
        throw failure(rejected ? "pushed to, because it rejected the push" : "pushed to", result);
    }

    Optional<ObjectId> tip() {
        return Optional.ofNullable(tip);
    }

    private void readTip() {
        tip = Io.get(() -> Optional.ofNullable(repository.exactRef(BRANCH)))
                .map(Ref::getObjectId)
                .orElse(null);
    }

    /** Whether the remote's history includes a commit. */
    boolean includes(String commit) {
        Optional<ObjectId> tip = tip();
        if (tip.isEmpty() || !ObjectId.isId(commit)) return false;
        return Io.get(() -> {
            try (var walk = new RevWalk(repository)) {
                ObjectId id = ObjectId.fromString(commit);
                return repository.getObjectDatabase().has(id)
                        && walk.isMergedInto(walk.parseCommit(id), walk.parseCommit(tip.get()));
            }
        });
    }

    Map<String, FileVersion> files() {
        var files = new HashMap<String, FileVersion>();
        tip().ifPresent(tip -> Io.run(() -> {
            try (var walk = new TreeWalk(repository)) {
                walk.addTree(repository.parseCommit(tip).getTree());
                walk.setRecursive(true);
                while (walk.next())
                    files.put(walk.getPathString(), new FileVersion(walk.getObjectId(0), walk.getRawMode(0)));
            }
        }));
        return files;
    }

    Optional<byte[]> read(@Nullable FileVersion version) {
        return Io.get(() -> version == null || !repository.getObjectDatabase().has(version.blob())
                ? Optional.empty()
                : Optional.of(repository.open(version.blob()).getCachedBytes(64 << 20)));
    }

    void add(byte[] content) {
        Io.run(() -> {
            try (ObjectInserter inserter = repository.newObjectInserter()) {
                inserter.insert(Constants.OBJ_BLOB, content);
                inserter.flush();
            }
        });
    }

    /** A commit of exactly these files, on top of the tip. */
    ObjectId commit(Map<String, FileVersion> files, String machine, String subject) {
        DirCache tree = DirCache.newInCore();
        DirCacheBuilder builder = tree.builder();
        files.forEach((name, version) -> {
            var entry = new DirCacheEntry(name);
            entry.setFileMode(FileMode.fromBits(version.mode()));
            entry.setObjectId(version.blob());
            builder.add(entry);
        });
        builder.finish();
        return Io.get(() -> {
            try (ObjectInserter inserter = repository.newObjectInserter()) {
                var commit = new CommitBuilder();
                var author = new PersonIdent(
                        machine, "crib@localhost", environment.clock().instant(), ZoneOffset.UTC);
                commit.setTreeId(tree.writeTree(inserter));
                tip().ifPresent(commit::setParentId);
                commit.setAuthor(author);
                commit.setCommitter(author);
                commit.setMessage(machine + ": " + subject + "\n");
                ObjectId id = inserter.insert(commit);
                inserter.flush();
                return id;
            }
        });
    }

    /** Newest first, back to the given commit. */
    List<Sync.Commit> log(String until, int limit) {
        var commits = new ArrayList<Sync.Commit>();
        tip().ifPresent(tip -> Io.run(() -> {
            try (var walk = new RevWalk(repository)) {
                walk.markStart(walk.parseCommit(tip));
                while (commits.size() < limit) {
                    RevCommit commit = walk.next();
                    if (commit == null || commit.name().equals(until)) break;
                    PersonIdent author = commit.getAuthorIdent();
                    commits.add(new Sync.Commit(author.getWhenAsInstant(), author.getName(), commit.getShortMessage()));
                }
            }
        }));
        return commits;
    }

    /** Keeps the tip alone, so that purged text is gone from this machine. The mirror cannot be used afterwards. */
    void dropHistory() {
        Path fresh = folder.resolveSibling("remote.new");
        Disk.SCRATCH.delete(fresh);
        create(fresh);
        tip().ifPresent(tip -> Io.run(() -> {
            try (Repository copy = open(fresh);
                    ObjectInserter inserter = copy.newObjectInserter();
                    var walk = new ObjectWalk(repository)) {
                walk.markStart(walk.parseCommit(tip).getTree());
                inserter.insert(Constants.OBJ_COMMIT, repository.open(tip).getCachedBytes());
                for (RevObject object; (object = walk.nextObject()) != null; )
                    inserter.insert(object.getType(), repository.open(object).getCachedBytes(Integer.MAX_VALUE));
                inserter.flush();
                Disk.SCRATCH.write(fresh.resolve("shallow"), tip.name() + "\n");
                moveBranch(copy, tip);
            }
        }));
        Disk.SCRATCH.delete(folder);
        Disk.SCRATCH.move(fresh, folder);
    }

    @Override
    public void close() {
        repository.close();
    }

    private Program.Result git(String... arguments) {
        var command = new ArrayList<>(List.of("--git-dir=" + folder));
        SETTINGS.forEach(setting -> command.addAll(List.of("-c", setting)));
        command.addAll(List.of(arguments));
        return new Git(environment, folder, PATIENCE).run(command.toArray(String[]::new));
    }

    private CribException failure(String verb, Program.Result result) {
        String said = Stream.of(result.errors(), result.output())
                .flatMap(String::lines)
                .filter(line -> !line.isBlank() && !line.startsWith("hint:"))
                .limit(3)
                .collect(joining(" "));
        // A damaged copy is fetched anew next time.
        if (said.matches(".*(corrupt|bad object|not a git repository|broken).*")) Disk.SCRATCH.delete(folder);
        return new CribException(Redactor.redact("The remote " + url + " could not be " + verb
                + ". Nothing is lost; check the address and your access to it. Git said: " + said));
    }

    private static void moveBranch(Repository repository, ObjectId commit) throws IOException {
        RefUpdate update = repository.updateRef(BRANCH);
        update.setNewObjectId(commit);
        update.disableRefLog();
        update.forceUpdate();
    }

    /** HEAD is written last, so a mirror that has one is whole. */
    private static void create(Path folder) {
        Stream.of("objects/pack", "objects/info", "refs/heads")
                .forEach(name -> Disk.createFolder(folder.resolve(name)));
        Disk.SCRATCH.write(
                folder.resolve("config"),
                "[core]\n\trepositoryformatversion = 0\n\tbare = true\n\thooksPath = hooks\n");
        Disk.SCRATCH.write(folder.resolve("HEAD"), "ref: " + BRANCH + "\n");
    }

    private static Repository open(Path folder) {
        return Io.get(() ->
                Repositories.builder().setGitDir(folder.toFile()).setBare().build());
    }
}
