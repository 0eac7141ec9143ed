package dev.crib.memory.search;

import static java.util.function.Predicate.not;

import dev.crib.base.git.Commits;
import dev.crib.base.git.Commits.Commit;
import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Mentions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/**
 * How a checkout now differs from what memory says of it.
 *
 * @param flags for each note that is out of date, by id, what has changed
 */
public record Drift(Commits since, Map<NoteId, List<String>> flags) {
    private static final int NAMED = 4;

    /** A few lines; none if nothing has changed. */
    public List<String> summary() {
        var lines = new ArrayList<String>();
        if (!since.commits().isEmpty()) lines.add(describe(since.commits()));
        String dependencies = Text.join("; ", named("added ", since.added()), named("removed ", since.removed()));
        if (!dependencies.isEmpty()) lines.add("Dependencies " + dependencies);
        if (!flags.isEmpty()) lines.add(Text.count(flags.size(), "note") + " may be out of date (`crib status`)");
        return lines;
    }

    private static String describe(List<Commit> commits) {
        List<String> others =
                commits.stream().filter(not(Commit::own)).map(Commit::author).toList();
        Commit latest = commits.stream()
                .filter(commit -> !commit.subject().startsWith("Merge "))
                .findFirst()
                .orElse(commits.getFirst());
        return Text.count(commits.size(), "commit") + (commits.size() == Commits.MOST ? " or more" : "") + ": "
                + (commits.size() - others.size()) + " by the user"
                + (others.isEmpty() ? "" : ", " + others.size() + " by " + Text.some(new LinkedHashSet<>(others), 2))
                + ". Latest: " + latest.subject();
    }

    private static String named(String verb, Collection<String> names) {
        return names.isEmpty() ? "" : verb + Text.some(names, NAMED);
    }

    /** What to show beside a note, or "". */
    public String aside(Note note) {
        return flags.containsKey(note.id()) ? " (" + String.join("; ", flags.get(note.id())) + ")" : "";
    }

    /** The same, or else which of its files have been modified since it was written. */
    public String asideOnRecall(Note note, Path root) {
        if (flags.containsKey(note.id())) return aside(note);
        Instant written = note.updated().plusSeconds(1);
        List<String> files = note.kind() == Kind.SESSION ? note.body().items(Body.FILES) : Mentions.files(note);
        List<String> changed = files.stream()
                .limit(8)
                .filter(file -> Io.modified(root.resolve(file)).isAfter(written))
                .map(file -> Io.name(Path.of(file)))
                .toList();
        return changed.isEmpty() ? "" : " (modified since: " + Text.some(changed, 2) + ")";
    }
}
