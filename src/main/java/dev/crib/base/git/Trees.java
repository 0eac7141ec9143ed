package dev.crib.base.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.diff.RenameDetector;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.PathFilterGroup;
import org.eclipse.jgit.treewalk.filter.TreeFilter;

/** Small questions about a repository's trees. */
final class Trees {
    private static final int LARGEST_TEXT = 2 << 20;

    final Repository repository;

    /**
     * A filter is far dearer to make than to use, and a walk through history asks for the same paths again and again.
     */
    private Map.Entry<List<String>, TreeFilter> lastFilter = Map.entry(List.of(), TreeFilter.ALL);

    Trees(Repository repository) {
        this.repository = repository;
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
        detector.addAll(diff(from, to).stream()
                .filter(change -> change.getChangeType() == DiffEntry.ChangeType.ADD
                        || change.getOldPath().equals(path))
                .toList());
        return detector.compute().stream()
                .filter(change ->
                        change.getOldPath().equals(path) && change.getChangeType() == DiffEntry.ChangeType.RENAME)
                .map(DiffEntry::getNewPath)
                .findFirst()
                .orElse("");
    }

    /** A branch's tips, here and at origin. */
    List<RevCommit> tips(RevWalk walk, String branch) throws IOException {
        var tips = new ArrayList<RevCommit>();
        for (String name :
                branch.isEmpty() ? List.<String>of() : List.of(Checkout.HEADS + branch, Checkout.ORIGIN + branch)) {
            Ref ref = repository.exactRef(name);
            if (ref != null && ref.getObjectId() != null) tips.add(walk.parseCommit(ref.getObjectId()));
        }
        return tips;
    }

    static String path(DiffEntry change) {
        return change.getChangeType() == DiffEntry.ChangeType.DELETE ? change.getOldPath() : change.getNewPath();
    }
}
