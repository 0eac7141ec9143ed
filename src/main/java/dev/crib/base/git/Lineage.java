package dev.crib.base.git;

import dev.crib.base.system.Cache;
import dev.crib.base.system.Io;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;

/**
 * A branch and those that it came from, short of the default branch.
 *
 * @param names what it is called, and what it was called before
 * @param ancestors each by all of its names
 */
public record Lineage(Set<String> names, Set<String> ancestors) {
    private static final Cache KNOWN = new Cache();

    /**
     * Where git did not note a branch's parent, as after a fetch, the {@code candidates} are tried by their commits.
     */
    public static Lineage of(Optional<Checkout> place, String branch, Set<String> candidates) {
        var alone = new Lineage(Set.of(branch), Set.of());
        if (place.isEmpty() || branch.isEmpty()) return alone;
        Checkout checkout = place.get();
        var key = List.of(checkout, branch, Io.fingerprint(checkout.log(branch)), candidates);
        return KNOWN.get(
                key,
                () -> Repositories.walk(checkout, walk -> trace(walk, checkout, branch, candidates))
                        .orElse(alone));
    }

    public boolean includes(String branch) {
        return names.contains(branch) || ancestors.contains(branch);
    }

    private static Lineage trace(Walk walk, Checkout checkout, String branch, Set<String> candidates)
            throws IOException {
        var logs = new BranchLogs(walk.repository);
        String trunk = checkout.defaultBranch();
        var ancestors = new HashSet<String>();
        String eldest = branch;
        while (!eldest.equals(trunk)) {
            Optional<String> parent = logs.parent(eldest).map(logs::presentName);
            if (parent.isEmpty()) {
                for (String other : candidates) {
                    if (!other.equals(trunk) && grewFrom(walk, logs, eldest, other, trunk)) ancestors.add(other);
                }
            }
            if (parent.isEmpty() || parent.get().equals(trunk) || ancestors.contains(parent.get())) break;
            eldest = parent.get();
            ancestors.addAll(names(logs, checkout, eldest));
        }
        return new Lineage(names(logs, checkout, branch), ancestors);
    }

    private static Set<String> names(BranchLogs logs, Checkout checkout, String branch) {
        var names = new HashSet<>(logs.formerNames(branch).keySet());
        names.removeIf(checkout::hasBranch);
        names.add(branch);
        return names;
    }

    /** Whether it began on work of the other's that the default branch lacks. */
    private static boolean grewFrom(Walk walk, BranchLogs logs, String branch, String other, String trunk)
            throws IOException {
        Optional<ObjectId> start = logs.start(branch);
        if (start.isEmpty() || other.equals(branch) || logs.isEmpty(other)) return false;
        if (logs.parent(other).equals(Optional.of(branch))) return false;
        RevCommit first = walk.parseCommit(start.get());
        for (RevCommit work : logs.commits(other).contains(first) ? List.of(first) : walk.tips(other)) {
            boolean landed = false;
            for (RevCommit tip : walk.tips(trunk)) landed |= walk.isMergedInto(work, tip);
            if (!landed && walk.isMergedInto(work, first)) return true;
        }
        return false;
    }
}
