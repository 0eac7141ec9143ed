package dev.crib.base.git;

import dev.crib.base.system.Io;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.lib.CheckoutEntry;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ReflogEntry;
import org.eclipse.jgit.lib.ReflogReader;
import org.eclipse.jgit.lib.Repository;

/** What git's reflogs say of branches: where each came from, what it was called, and what was committed on it. */
final class BranchLogs {
    private static final Pattern RENAMED = Pattern.compile("Branch: renamed refs/heads/(\\S+) to \\S+");
    private static final Pattern CREATED =
            Pattern.compile("branch: Created from (?:refs/heads/|(?:refs/remotes/)?origin/)?(\\S+)");

    private final Repository repository;

    /** Nearly every question about every branch reads HEAD's log, which is the longest. */
    private final Map<String, List<ReflogEntry>> logs = new HashMap<>();

    BranchLogs(Repository repository) {
        this.repository = repository;
    }

    static boolean isName(String branch) {
        return Repository.isValidRefName(Checkout.HEADS + branch);
    }

    /** Oldest first, each with when it was given up. */
    SequencedMap<String, Instant> formerNames(String branch) {
        var names = new LinkedHashMap<String, Instant>();
        for (ReflogEntry entry : of(branch)) {
            Matcher renamed = RENAMED.matcher(entry.getComment());
            if (renamed.matches() && !renamed.group(1).equals(branch)) names.put(renamed.group(1), time(entry));
        }
        return names;
    }

    List<String> branches() {
        return Io.get(() -> repository.getRefDatabase().getRefsByPrefix(Checkout.HEADS)).stream()
                .map(ref -> Repository.shortenRefName(ref.getName()))
                .toList();
    }

    /** The name itself, unless a branch has given it up and no other has taken it. */
    String presentName(String name) {
        List<String> branches = branches();
        if (branches.contains(name)) return name;
        for (String branch : branches) {
            if (formerNames(branch).containsKey(name)) return branch;
        }
        return name;
    }

    /** The commit at which it began here. */
    Optional<ObjectId> start(String branch) {
        return birth(branch).map(ReflogEntry::getNewId);
    }

    /** Whether it was made here, and not fetched, and has no commit of its own: it holds only its parent's work. */
    boolean isEmpty(String branch) {
        return commits(branch).isEmpty() && isMadeHere(branch);
    }

    /** When it was made here, if another branch had had its name before. */
    Optional<Instant> madeAnew(String branch) {
        return birth(branch)
                .filter(_ -> isMadeHere(branch))
                .map(BranchLogs::time)
                .filter(born -> log(Constants.HEAD).stream()
                        .anyMatch(entry -> time(entry).isBefore(born)
                                && entry.getComment().startsWith("checkout: ")
                                && entry.getComment().endsWith(" to " + branch)));
    }

    /** The branches into which {@code git merge} has been asked to bring it. */
    List<String> mergers(String branch) {
        return branches().stream()
                .filter(other ->
                        of(other).stream().anyMatch(entry -> entry.getComment().startsWith("merge " + branch + ":")))
                .toList();
    }

    /** The other branch that it was made from, as that was called then. A deleted branch is still in HEAD's log. */
    Optional<String> parent(String branch) {
        Optional<ReflogEntry> birth = birth(branch);
        String name = formerNames(branch).keySet().stream().findFirst().orElse(branch);
        Matcher created = CREATED.matcher(birth.map(ReflogEntry::getComment).orElse("branch: Created from HEAD"));
        if (!created.matches()) return Optional.empty();
        String source = created.group(1);
        return (source.equals(Constants.HEAD) ? leftFor(name, birth) : Optional.of(source))
                .filter(other -> !other.equals(name) && !other.matches("\\p{XDigit}{7,}") && isName(other));
    }

    /** What HEAD was on when it first moved to the new branch. */
    private Optional<String> leftFor(String name, Optional<ReflogEntry> birth) {
        for (ReflogEntry entry : log(Constants.HEAD)) {
            CheckoutEntry move = entry.parseCheckout();
            if (move == null || !move.getToBranch().equals(name)) continue;
            boolean atStart = entry.getOldId().equals(birth.orElse(entry).getNewId());
            if (atStart && !time(entry).isBefore(time(birth.orElse(entry)))) return Optional.of(move.getFromBranch());
        }
        return Optional.empty();
    }

    /** What was committed on it here, oldest first: from its own log or, once that is deleted, from HEAD's. */
    List<ObjectId> commits(String branch) {
        List<ReflogEntry> own = of(branch);
        var commits = new ArrayList<ObjectId>();
        boolean onBranch = !own.isEmpty();
        for (ReflogEntry entry : onBranch ? own : log(Constants.HEAD)) {
            CheckoutEntry move = entry.parseCheckout();
            if (move != null) onBranch = move.getToBranch().equals(branch);
            else if (onBranch && entry.getComment().startsWith("commit")) commits.add(entry.getNewId());
        }
        return commits;
    }

    private boolean isMadeHere(String branch) {
        Matcher created =
                CREATED.matcher(birth(branch).map(ReflogEntry::getComment).orElse(""));
        return created.matches() && !created.group(1).equals(branch);
    }

    private Optional<ReflogEntry> birth(String branch) {
        return of(branch).stream().findFirst();
    }

    private static Instant time(ReflogEntry entry) {
        return entry.getWho().getWhenAsInstant();
    }

    private List<ReflogEntry> of(String branch) {
        return log(Checkout.HEADS + branch);
    }

    private List<ReflogEntry> log(String ref) {
        return logs.computeIfAbsent(ref, _ -> Io.get(() -> read(ref)));
    }

    private List<ReflogEntry> read(String ref) throws IOException {
        ReflogReader reader = repository.getRefDatabase().getReflogReader(ref);
        return reader == null ? List.of() : reader.getReverseEntries().reversed();
    }
}
