package dev.crib.base.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.diff.DiffEntry.ChangeType;
import org.eclipse.jgit.diff.RenameDetector;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.PathFilterGroup;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** A walk through a repository's commits, with small questions about their trees. */
final class Walk extends RevWalk {
    private static final int LARGEST_TEXT = 2 << 20;

    final Repository repository;

    /**
     * A filter is far dearer to make than to use, and a walk through history asks for the same paths again and again.
     */
    private Map.Entry<List<String>, TreeFilter> lastFilter = Map.entry(List.of(), TreeFilter.ALL);

    Walk(Repository repository) {
        super(repository);
        this.repository = repository;
    }

    boolean has(String id) throws IOException {
        return ObjectId.isId(id) && repository.getObjectDatabase().has(ObjectId.fromString(id));
    }

    RevCommit commit(String id) throws IOException {
        return parseCommit(ObjectId.fromString(id));
    }

    RevCommit firstParent(RevCommit commit) throws IOException {
        return parseCommit(commit.getParent(0));
    }

    @Nullable
    RevCommit mergeBase(RevCommit first, RevCommit second) throws IOException {
        try (var walk = new RevWalk(repository)) {
            walk.setRevFilter(RevFilter.MERGE_BASE);
            walk.markStart(List.of(walk.parseCommit(first), walk.parseCommit(second)));
            return walk.next();
        }
    }

    List<DiffEntry> diff(RevCommit from, RevCommit to) throws IOException {
        try (var walk = new TreeWalk(repository)) {
            walk.reset(from.getTree(), to.getTree());
            walk.setRecursive(true);
            walk.setFilter(TreeFilter.ANY_DIFF);
            return DiffEntry.scan(walk);
        }
    }

    /** "" for a missing or huge file. */
    String text(ObjectId blob) throws IOException {
        if (!repository.getObjectDatabase().has(blob)) return "";
        ObjectLoader loader = repository.open(blob);
        return loader.getSize() > LARGEST_TEXT ? "" : new String(loader.getCachedBytes(LARGEST_TEXT), UTF_8);
    }

    String before(DiffEntry change) throws IOException {
        return text(change.getOldId().toObjectId());
    }

    String after(DiffEntry change) throws IOException {
        return text(change.getNewId().toObjectId());
    }

    /** Those of the paths that a commit has, each with its content's id. */
    Map<String, ObjectId> find(RevCommit commit, List<String> paths) throws IOException {
        var found = new HashMap<String, ObjectId>();
        if (paths.isEmpty()) return found;
        if (!lastFilter.getKey().equals(paths)) lastFilter = Map.entry(paths, PathFilterGroup.createFromStrings(paths));
        try (var walk = new TreeWalk(repository)) {
            walk.reset(commit.getTree());
            walk.setRecursive(true);
            walk.setFilter(lastFilter.getValue());
            while (walk.next()) found.put(walk.getPathString(), walk.getObjectId(0));
        }
        return found;
    }

    /** Where a file went between two commits; "" if it was deleted. */
    String renameOf(String path, RevCommit from, RevCommit to) throws IOException {
        var detector = new RenameDetector(repository);
        detector.setRenameScore(50);
        for (DiffEntry change : diff(from, to)) {
            if (change.getChangeType() == ChangeType.ADD || change.getOldPath().equals(path)) detector.add(change);
        }
        for (DiffEntry change : detector.compute()) {
            if (change.getChangeType() == ChangeType.RENAME
                    && change.getOldPath().equals(path)) return change.getNewPath();
        }
        return "";
    }

    /** A branch's tips, here and at origin. */
    List<RevCommit> tips(String branch) throws IOException {
        var tips = new ArrayList<RevCommit>();
        if (branch.isEmpty()) return tips;
        for (String place : List.of(Checkout.HEADS, Checkout.ORIGIN)) {
            Ref ref = repository.exactRef(place + branch);
            if (ref != null && ref.getObjectId() != null) tips.add(parseCommit(ref.getObjectId()));
        }
        return tips;
    }

    static String path(DiffEntry change) {
        return change.getChangeType() == ChangeType.DELETE ? change.getOldPath() : change.getNewPath();
    }
}
