package dev.crib.feature.reflect;

import static java.util.stream.Collectors.joining;

import dev.crib.memory.store.Note;
import dev.crib.memory.store.Scope;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What came of one answer, or of several.
 *
 * @param proposals what only the person can settle
 */
public record Learned(
        int sessions,
        List<Note> added,
        List<Note> confirmed,
        List<Note> replaced,
        List<String> dropped,
        List<String> proposals) {
    public static final Learned NOTHING = new Learned(0, List.of(), List.of(), List.of(), List.of(), List.of());

    private static final int NAMED = 2;

    public Learned plus(Learned later) {
        return new Learned(
                sessions + later.sessions,
                both(added, later.added),
                both(confirmed, later.confirmed),
                both(replaced, later.replaced),
                both(dropped, later.dropped),
                both(proposals, later.proposals));
    }

    public Stream<String> lines() {
        return Stream.of(
                        added.stream().map(note -> "Learned " + note.id() + " " + note.kind() + ": " + note.line(200)),
                        confirmed.stream().map(note -> "Confirmed " + note.id() + ": " + note.title()),
                        replaced.stream().map(note -> "Retired " + note.id() + ": " + note.title()),
                        dropped.stream(),
                        proposals.stream())
                .flatMap(lines -> lines);
    }

    /** For a person who did not see it happen. Empty if there is no new note. */
    public Optional<String> news(Scope project) {
        List<Note> standing = added.stream()
                .filter(note -> replaced.stream().map(Note::id).noneMatch(note.id()::equals))
                .toList();
        if (standing.isEmpty()) return Optional.empty();
        String named = standing.stream()
                .limit(NAMED)
                .map(note -> "\"" + note.title() + "\" (" + note.id() + ")")
                .collect(joining(", "));
        return Optional.of("Learned in " + project.name() + ": " + named
                + (standing.size() > NAMED ? " and " + (standing.size() - NAMED) + " more" : "")
                + ". `crib reflect --undo` takes that back." + (proposals.isEmpty() ? "" : " " + proposals.getFirst()));
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
