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
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;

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
    private final Trees trees;
    private final Checkout checkout;
    private final Map<String, String> tips;

    private BranchFates(Repository repository, Checkout checkout, Map<String, String> tips) {
        this.logs = new BranchLogs(repository);
        this.trees = new Trees(repository);
        this.checkout = checkout;
        this.tips = tips;
    }

    /**
     * {@code tips} is updated. It remembers each branch's last commit, since a merged one is usually deleted at once.
     */
    public static List<Fate> of(Checkout checkout, Set<String> branches, Map<String, String> tips) {
        return Repositories.ask(checkout, repository -> new BranchFates(repository, checkout, tips).of(branches))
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
            if (!Repository.isValidRefName(Checkout.HEADS + branch)
                    || !logs.presentName(branch).equals(branch)) continue;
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
        String committed = logs.commits(branch).reversed().stream()
                .findFirst()
                .map(ObjectId::name)
                .orElse("");
        Optional<ObjectId> id = Stream.of(checkout.tipOf(Checkout.HEADS + branch), committed, remembered)
                .filter(ObjectId::isId)
                .findFirst()
                .map(ObjectId::fromString);
        if (id.isEmpty()
                || remembered.equals(SETTLED + committed)
                || !trees.repository.getObjectDatabase().has(id.get())) return Optional.empty();
        Optional<String> parent = logs.parent(branch).map(logs::presentName);
        // A branch with no commit of its own lies within its parent too, and is only just beginning.
        if (committed.isEmpty() && parent.isPresent() && logs.start(branch).equals(id)) return Optional.empty();
        boolean worked = !committed.isEmpty() || ObjectId.isId(remembered);
        boolean ahead = true;
        try (var walk = new RevWalk(trees.repository)) {
            RevCommit tip = walk.parseCommit(id.get());
            var targets = new LinkedHashSet<>(List.of(checkout.defaultBranch()));
            parent.ifPresent(targets::add);
            if (!checkout.hasBranch(branch)) targets.addAll(logs.mergers(branch));
            for (String into : targets) {
                for (RevCommit target : trees.tips(walk, into)) {
                    boolean within = walk.isMergedInto(tip, target);
                    ahead &= !within;
                    if (within ? worked : isSquashed(tip, target)) {
                        tips.put(branch, SETTLED + committed);
                        return Optional.of(into);
                    }
                }
            }
        }
        if (ahead) tips.put(branch, id.get().name());
        return Optional.empty();
    }

    /** Whether the target has the branch's files as they are, or one commit that makes the same changes. */
    private boolean isSquashed(RevCommit tip, RevCommit target) throws IOException {
        try (var walk = new RevWalk(trees.repository)) {
            walk.setRevFilter(RevFilter.MERGE_BASE);
            walk.markStart(List.of(walk.parseCommit(tip), walk.parseCommit(target)));
            RevCommit base = walk.next();
            List<DiffEntry> changes = base == null ? List.of() : trees.diff(base, tip);
            if (changes.isEmpty()) return false;
            List<String> paths = changes.stream().map(Trees::path).toList();
            if (trees.find(tip, paths).equals(trees.find(target, paths))) return true;
            RevCommit commit = walk.parseCommit(target);
            for (int depth = 0;
                    depth < COMMITS_SEARCHED && !commit.equals(base) && commit.getParentCount() > 0;
                    depth++) {
                RevCommit parent = walk.parseCommit(commit.getParent(0));
                List<DiffEntry> made = trees.diff(parent, commit);
                if (made.stream().map(Trees::path).toList().equals(paths)
                        && lines(made).equals(lines(changes))) return true;
                commit = parent;
            }
            return false;
        }
    }

    /** How many times each line was added, less how many times it was removed. */
    private Map<String, Integer> lines(List<DiffEntry> changes) throws IOException {
        var balance = new HashMap<String, Integer>();
        for (DiffEntry change : changes) {
            trees.text(change.getOldId().toObjectId()).lines().forEach(line -> balance.merge(line, -1, Integer::sum));
            trees.text(change.getNewId().toObjectId()).lines().forEach(line -> balance.merge(line, 1, Integer::sum));
        }
        balance.values().removeIf(count -> count == 0);
        return balance;
    }
}
