package dev.crib.feature.notes;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.git.Checkout;
import dev.crib.base.git.Repositories;
import dev.crib.base.git.Trees;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.context.News;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Workplace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;

/** Folds the overlay of each branch that has been merged: its decisions go to the project, and the rest to the archive. */
public record Branches(NoteStore store, News news) {
    private static final int COMMITS_SEARCHED = 300;

    public void fold(Catalog catalog, Workplace site) {
        Filter overlays = Filter.LIVE.scope(site.project()).marked(Filter.Mark.IN_OVERLAY);
        if (catalog.count(overlays) == 0) return;
        Path file = store.layout().local("branches").resolve(Ids.hash(site.project()));
        ObjectNode tips = Io.json(file);
        site.checkout()
                .ifPresent(checkout -> catalog.notes(overlays).stream()
                        .collect(groupingBy(Note::branch))
                        .forEach((branch, notes) -> {
                            if (Repositories.ask(
                                            checkout, repository -> isNewlyMerged(repository, checkout, branch, tips))
                                    .orElse(false)) fold(branch, notes);
                        }));
        if (!tips.equals(Io.json(file))) Disk.SCRATCH.write(file, tips.toString());
    }

    private void fold(String branch, List<Note> notes) {
        Map<Boolean, List<Note>> lasting =
                notes.stream().collect(Collectors.partitioningBy(note -> note.kind() == Kind.DECISION));
        lasting.getOrDefault(true, List.of()).forEach(note -> store.moveTo(note, note.scope()));
        lasting.getOrDefault(false, List.of()).forEach(note -> store.archive(note, Shelf.STALE));
        long open = notes.stream()
                .filter(note -> note.kind() == Kind.TODO && !note.openTodos().isEmpty())
                .count();
        if (open > 0)
            news.add(branch + " is merged, and " + Text.count(open, "open todo")
                    + " went to the archive with it. `crib list --archived --kind todo` shows them.");
    }

    /** {@code tips} remembers each branch's last commit, since a merged branch is usually deleted at once. */
    private static boolean isNewlyMerged(Repository repository, Checkout checkout, String branch, ObjectNode tips)
            throws IOException {
        String remembered = Json.text(tips, branch);
        String current = checkout.tipOf("refs/heads/" + branch);
        String committed = lastCommitOn(checkout, branch);
        String id = Stream.of(current, committed, remembered)
                .filter(ObjectId::isId)
                .findFirst()
                .orElse("");
        if (id.isEmpty()
                || remembered.equals("folded " + committed)
                || !repository.getObjectDatabase().has(ObjectId.fromString(id))) return false;
        try (var walk = new RevWalk(repository)) {
            var trees = new Trees(repository);
            RevCommit tip = walk.parseCommit(ObjectId.fromString(id));
            // A branch with no commit of its own is within the default branch too, and is only just beginning.
            boolean worked = !committed.isEmpty() || ObjectId.isId(remembered);
            boolean ahead = true;
            for (RevCommit target : trees.defaultTips(walk, checkout.defaultBranch())) {
                boolean within = walk.isMergedInto(tip, target);
                ahead &= !within;
                if (within ? worked : isSquashed(trees, tip, target)) {
                    tips.put(branch, "folded " + committed);
                    return true;
                }
            }
            if (ahead) tips.put(branch, id);
            return false;
        }
    }

    /** From the branch's own log or, once that is deleted, from HEAD's; "" if nothing was committed on it here. */
    private static String lastCommitOn(Checkout checkout, String branch) {
        String last = "";
        boolean onBranch = checkout.tipOf("refs/heads/" + branch).length() > 0;
        for (String line : Io.text(
                        onBranch
                                ? checkout.commonFolder().resolve("logs/refs/heads/" + branch)
                                : checkout.gitFolder().resolve("logs/HEAD"))
                .lines()
                .toList()) {
            String message = line.substring(line.indexOf('\t') + 1);
            if (message.startsWith("checkout: moving")) onBranch = message.endsWith(" to " + branch);
            else if (onBranch && message.startsWith("commit") && line.length() > 81) last = line.substring(41, 81);
        }
        return last;
    }

    /** Whether the target has the branch's files as they are, or one commit that makes the same changes. */
    private static boolean isSquashed(Trees trees, RevCommit tip, RevCommit target) throws IOException {
        try (var walk = new RevWalk(trees.repository)) {
            walk.setRevFilter(RevFilter.MERGE_BASE);
            walk.markStart(List.of(walk.parseCommit(tip), walk.parseCommit(target)));
            RevCommit base = walk.next();
            List<DiffEntry> changes = base == null ? List.of() : trees.diff(base, tip);
            if (changes.isEmpty()) return false;
            List<String> paths = paths(changes);
            if (trees.find(tip, paths).equals(trees.find(target, paths))) return true;
            RevCommit commit = walk.parseCommit(target);
            for (int depth = 0;
                    depth < COMMITS_SEARCHED && !commit.equals(base) && commit.getParentCount() > 0;
                    depth++) {
                RevCommit parent = walk.parseCommit(commit.getParent(0));
                List<DiffEntry> made = trees.diff(parent, commit);
                if (paths(made).equals(paths) && lines(trees, made).equals(lines(trees, changes))) return true;
                commit = parent;
            }
            return false;
        }
    }

    private static List<String> paths(List<DiffEntry> changes) {
        return changes.stream()
                .map(change -> change.getChangeType() == DiffEntry.ChangeType.DELETE
                        ? change.getOldPath()
                        : change.getNewPath())
                .toList();
    }

    /** How many times each line was added, less how many times it was removed. */
    private static Map<String, Integer> lines(Trees trees, List<DiffEntry> changes) throws IOException {
        var balance = new HashMap<String, Integer>();
        for (DiffEntry change : changes) {
            trees.text(change.getOldId().toObjectId()).lines().forEach(line -> balance.merge(line, -1, Integer::sum));
            trees.text(change.getNewId().toObjectId()).lines().forEach(line -> balance.merge(line, 1, Integer::sum));
        }
        balance.values().removeIf(count -> count == 0);
        return balance;
    }
}
