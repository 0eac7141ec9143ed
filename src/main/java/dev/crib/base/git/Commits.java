package dev.crib.base.git;

import static java.util.Comparator.comparingInt;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;

/**
 * What has been committed since a point. At most 500 commits are counted.
 *
 * @param added the dependencies that manifests have gained
 */
public record Commits(
        List<Commit> commits,
        Set<String> added,
        Set<String> removed,
        @JsonIgnore Set<String> manifests) {
    public static final int MOST = 500;
    public static final Commits NONE = new Commits(List.of(), Set.of(), Set.of(), Set.of());

    /** {@code own} if this person made it. */
    public record Commit(String id, String author, boolean own, String subject) {}

    /** The commit of the last visit is exact; its time serves where that commit is unknown or gone. */
    public static Commits since(Repository repository, String head, String lastCommit, Instant lastTime, String email)
            throws IOException {
        try (var walk = new Walk(repository)) {
            RevCommit tip = walk.commit(head);
            boolean exact = walk.has(lastCommit);
            RevCommit start = exact ? walk.commit(lastCommit) : tip;
            walk.markStart(tip);
            if (exact) walk.markUninteresting(start);
            var commits = new ArrayList<Commit>();
            for (RevCommit commit; commits.size() < MOST && (commit = walk.next()) != null; ) {
                if (!exact && commit.getCommitTime() <= lastTime.getEpochSecond()) break;
                PersonIdent author = commit.getAuthorIdent();
                commits.add(new Commit(
                        commit.name().substring(0, 7),
                        Text.line(author.getName(), 40),
                        author.getEmailAddress().equalsIgnoreCase(email),
                        Text.line(Redactor.redact(commit.getShortMessage()), 100)));
                if (!exact && commit.equals(start) && commit.getParentCount() > 0) start = walk.firstParent(commit);
            }
            var before = new TreeSet<String>();
            var after = new TreeSet<String>();
            var manifests = new TreeSet<String>();
            for (DiffEntry change : walk.diff(start, tip)) {
                String path = Walk.path(change);
                if (!Manifests.isManifest(path)) continue;
                manifests.add(path);
                before.addAll(Manifests.dependencies(path, walk.before(change)));
                after.addAll(Manifests.dependencies(path, walk.after(change)));
            }
            return new Commits(commits, without(after, before), without(before, after), manifests);
        }
    }

    /** The latest commits' subjects, and the files that they changed most often. */
    public record Recent(List<String> subjects, List<String> files) {}

    public static Optional<Recent> recent(Checkout checkout, int limit) {
        return Repositories.walk(checkout, walk -> {
            var subjects = new ArrayList<String>();
            var changes = new TreeMap<String, Integer>();
            walk.markStart(walk.commit(checkout.head()));
            for (RevCommit commit; subjects.size() < limit && (commit = walk.next()) != null; ) {
                if (commit.getParentCount() > 1) continue;
                subjects.add(Text.line(commit.getShortMessage(), 80));
                if (commit.getParentCount() == 0) continue;
                for (DiffEntry change : walk.diff(walk.firstParent(commit), commit))
                    changes.merge(change.getNewPath(), 1, Integer::sum);
            }
            Stream<String> busiest = changes.keySet().stream()
                    .filter(path -> !path.startsWith("/") && !Text.lower(path).contains("lock"))
                    .filter(path -> Files.isRegularFile(checkout.root().resolve(path)))
                    .sorted(comparingInt(path -> -changes.getOrDefault(path, 0)));
            return new Recent(subjects, busiest.limit(5).toList());
        });
    }

    private static Set<String> without(Set<String> names, Set<String> others) {
        return names.stream().filter(not(others::contains)).collect(toCollection(TreeSet::new));
    }
}
