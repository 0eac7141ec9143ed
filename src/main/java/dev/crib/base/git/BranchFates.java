package dev.crib.base.git;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;

/** What has become of branches: which have been renamed, and which merged, by a squash too. */
public final class BranchFates {
    private static final int COMMITS_SEARCHED = 300;
    private static final String SETTLED = "folded ";

    /** What became of one branch. {@code into} is another branch, or "" for the default one. */
    public sealed interface Fate {
        String branch();

        String into();
    }

    /** The name may have been used again since {@code when}. */
    public record Renamed(String branch, String into, Instant when) implements Fate {}

    /** Into the default branch or the one that it came from; once it is deleted, into any. */
    public record Merged(String branch, String into) implements Fate {}

    /** It was deleted, and {@code when} a new branch took its name. */
    public record Replaced(String branch, String into, Instant when) implements Fate {}

    private final BranchLogs logs;
    private final Walk walk;
    private final Checkout checkout;
    private final Map<String, String> tips;

    private BranchFates(Walk walk, Checkout checkout, Map<String, String> tips) {
        this.logs = new BranchLogs(walk.repository);
        this.walk = walk;
        this.checkout = checkout;
        this.tips = tips;
    }

    /**
     * {@code tips} is updated. It remembers each branch's last commit, since a merged one is usually deleted at once.
     */
    public static List<Fate> of(Checkout checkout, Set<String> branches, Map<String, String> tips) {
        return Repositories.walk(checkout, walk -> new BranchFates(walk, checkout, tips).of(branches))
                .orElse(List.of());
    }

    private List<Fate> of(Set<String> branches) throws IOException {
        var fates = new ArrayList<Fate>();
        for (String present : logs.branches())
            logs.formerNames(present).forEach((former, when) -> {
                if (branches.contains(former))
                    fates.add(new Renamed(former, nameOf(present), checkout.hasBranch(former) ? when : Instant.MAX));
            });
        for (String branch : branches) {
            if (!BranchLogs.isName(branch) || !logs.presentName(branch).equals(branch)) continue;
            logs.madeAnew(branch).ifPresent(when -> fates.add(new Replaced(branch, "", when)));
            newlyMergedInto(branch).ifPresent(into -> fates.add(new Merged(branch, nameOf(into))));
        }
        return fates;
    }

    private String nameOf(String branch) {
        return branch.equals(checkout.defaultBranch()) ? "" : branch;
    }

    private Optional<String> newlyMergedInto(String branch) throws IOException {
        String remembered = tips.getOrDefault(branch, "");
        List<ObjectId> commits = logs.commits(branch);
        String committed = commits.isEmpty() ? "" : commits.getLast().name();
        String id = Stream.of(checkout.tipOf(Checkout.HEADS + branch), committed, remembered)
                .filter(ObjectId::isId)
                .findFirst()
                .orElse("");
        if (remembered.equals(SETTLED + committed) || !walk.has(id)) return Optional.empty();
        RevCommit tip = walk.commit(id);
        Optional<String> parent = logs.parent(branch).map(logs::presentName);
        // A branch with no commit of its own lies within its parent too, and is only just beginning.
        if (committed.isEmpty() && parent.isPresent() && logs.start(branch).equals(Optional.of(tip)))
            return Optional.empty();
        boolean worked = !committed.isEmpty() || ObjectId.isId(remembered);
        boolean ahead = true;
        var targets = new LinkedHashSet<>(List.of(checkout.defaultBranch()));
        parent.ifPresent(targets::add);
        if (!checkout.hasBranch(branch)) targets.addAll(logs.mergers(branch));
        for (String into : targets) {
            for (RevCommit target : walk.tips(into)) {
                boolean within = walk.isMergedInto(tip, target);
                ahead &= !within;
                if (within ? worked : isSquashed(tip, target)) {
                    tips.put(branch, SETTLED + committed);
                    return Optional.of(into);
                }
            }
        }
        if (ahead) tips.put(branch, tip.name());
        return Optional.empty();
    }

    /** Whether the target has the branch's files as they are, or one commit that makes the same changes. */
    private boolean isSquashed(RevCommit tip, RevCommit target) throws IOException {
        RevCommit base = walk.mergeBase(tip, target);
        List<DiffEntry> changes = base == null ? List.of() : walk.diff(base, tip);
        if (changes.isEmpty()) return false;
        List<String> paths = paths(changes);
        if (walk.find(tip, paths).equals(walk.find(target, paths))) return true;
        RevCommit commit = target;
        for (int depth = 0; depth < COMMITS_SEARCHED; depth++) {
            if (commit.equals(base) || commit.getParentCount() == 0) break;
            RevCommit parent = walk.firstParent(commit);
            List<DiffEntry> made = walk.diff(parent, commit);
            if (paths(made).equals(paths) && lines(made).equals(lines(changes))) return true;
            commit = parent;
        }
        return false;
    }

    private static List<String> paths(List<DiffEntry> changes) {
        return changes.stream().map(Walk::path).toList();
    }

    /** How many times each line was added, less how many times it was removed. */
    private Map<String, Integer> lines(List<DiffEntry> changes) throws IOException {
        var balance = new HashMap<String, Integer>();
        for (DiffEntry change : changes) {
            walk.before(change).lines().forEach(line -> balance.merge(line, -1, Integer::sum));
            walk.after(change).lines().forEach(line -> balance.merge(line, 1, Integer::sum));
        }
        balance.values().removeIf(count -> count == 0);
        return balance;
    }
}
