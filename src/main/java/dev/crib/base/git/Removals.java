package dev.crib.base.git;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;

/**
 * What the checked-out history once had and has no longer. It follows first parents, for at most 2,000 commits.
 *
 * @param files each missing file that it once had, with its new path or "" if it was deleted
 * @param dependencies each dependency that is gone, with when it went
 */
public record Removals(Map<String, String> files, Map<String, Instant> dependencies) {
    public static final Removals NONE = new Removals(Map.of(), Map.of());
    private static final int FEWEST_COMMITS = 100;
    private static final int MOST_COMMITS = 2000;

    public static Removals find(
            Repository repository, Checkout checkout, Set<String> missing, Set<String> manifests, Instant oldestNote)
            throws IOException {
        var files = new TreeMap<String, String>();
        var gone = new HashMap<String, Instant>();
        var sought = new HashSet<>(missing);
        var read = new HashSet<ObjectId>();
        var present = new HashSet<String>();
        // There, a file that HEAD has and the folder lacks is only left out.
        boolean sparse = Files.exists(checkout.gitFolder().resolve("info/sparse-checkout"));
        try (var walk = new Walk(repository)) {
            walk.setRetainBody(false);
            RevCommit head = walk.commit(checkout.head());
            RevCommit child = head;
            RevCommit commit = head;
            // Commits that were pulled after a note was written can be older than it, so a missing file is sought on.
            for (int depth = 0; depth < MOST_COMMITS; depth++) {
                boolean pastNotes = child.getCommitTime() <= oldestNote.getEpochSecond();
                if (depth >= FEWEST_COMMITS && pastNotes && sought.isEmpty()) break;
                List<String> paths =
                        Stream.concat(sought.stream(), manifests.stream()).toList();
                for (var file : walk.find(commit, paths).entrySet()) {
                    String path = file.getKey();
                    if (sought.remove(path) && (depth > 0 || !sparse))
                        files.put(path, depth == 0 ? "" : follow(walk, path, commit, child, head));
                    if (!manifests.contains(path) || !read.add(file.getValue())) continue;
                    for (String name : Manifests.dependencies(path, walk.text(file.getValue()))) {
                        if (depth == 0) present.add(name);
                        else if (!present.contains(name))
                            gone.putIfAbsent(name, Instant.ofEpochSecond(child.getCommitTime()));
                    }
                }
                if (commit.getParentCount() == 0) break;
                child = commit;
                commit = walk.firstParent(commit);
            }
            return new Removals(files, gone);
        }
    }

    /** The file may have been renamed again since. */
    private static String follow(Walk walk, String path, RevCommit last, RevCommit next, RevCommit head)
            throws IOException {
        String renamed = walk.renameOf(path, last, next);
        if (renamed.isEmpty() || !walk.find(head, List.of(renamed)).isEmpty()) return renamed;
        return walk.renameOf(renamed, next, head);
    }
}
