package dev.crib.feature.notes;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Similarity;
import dev.crib.memory.search.TermSet;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteMerge;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds notes that are the same or alike. Two texts can be alike only if they share one of their rarest terms. */
final class Duplicates {
    private static final int COMPARED_PER_TERM = 50;

    /** {@code same} if they differ in nothing that anyone wrote. */
    record Pair(Note kept, Note copy, boolean same) {}

    /** All that is held of each note. Only those of one {@code group} can be duplicates. */
    private record Known(Path path, Instant created, NoteId id, String group, String identity, Similarity words) {}

    private final Catalog catalog;
    private final Map<Integer, Integer> frequency = new HashMap<>();
    private final Map<String, Known> byIdentity = new HashMap<>();
    private final Map<Integer, List<Known>> byRareTerm = new HashMap<>();

    private Duplicates(Catalog catalog, List<Known> group) {
        this.catalog = catalog;
        group.forEach(
                known -> known.words().subject().hashes().forEach(term -> frequency.merge(term, 1, Integer::sum)));
    }

    /**
     * The oldest of each set is the one kept. Exact copies alone are far cheaper to find than {@code alike} ones too.
     */
    static List<Pair> among(Catalog catalog, Stream<Note> notes, boolean alike) {
        Similarity unread = Similarity.of("");
        List<Known> all = (alike ? notes.parallel() : notes)
                .map(note -> new Known(
                        note.path(),
                        note.created(),
                        note.id(),
                        note.kind() + " " + note.scope() + " " + note.overlay(),
                        NoteMerge.identity(note),
                        alike ? Similarity.of(note.text()) : unread))
                .sorted(comparing(Known::created).thenComparing(Known::id))
                .toList();
        var pairs = new ArrayList<Pair>();
        for (List<Known> group : all.stream().collect(groupingBy(Known::group)).values()) {
            var duplicates = new Duplicates(catalog, group);
            group.forEach(known -> duplicates.admit(known).ifPresent(pairs::add));
        }
        return pairs;
    }

    /** Pairs it with an earlier note, or else keeps it for later ones to be held against. */
    private Optional<Pair> admit(Known known) {
        Known same = byIdentity.putIfAbsent(known.identity(), known);
        if (same != null) return Optional.of(new Pair(note(same), note(known), true));
        TermSet subject = known.words().subject();
        int[] rarest = subject.hashes()
                .mapToLong(term -> (long) frequency.getOrDefault(term, 0) << 32 | Integer.toUnsignedLong(term))
                .sorted()
                .limit(subject.size() * (100L - Similarity.ALIKE) / 100 + 1)
                .mapToInt(ranked -> (int) ranked)
                .toArray();
        for (int term : rarest) {
            for (Known other : byRareTerm.getOrDefault(term, List.of())) {
                if (other.words().reaches(Similarity.ALIKE, known.words()) && mayBeOne(note(other), note(known)))
                    return Optional.of(new Pair(note(other), note(known), false));
            }
        }
        for (int term : rarest) {
            List<Known> holders = byRareTerm.computeIfAbsent(term, _ -> new ArrayList<>());
            if (holders.size() < COMPARED_PER_TERM) holders.add(known);
        }
        return Optional.empty();
    }

    /** Notes made from one template share their text, and differ in name and front matter. */
    private static boolean mayBeOne(Note first, Note second) {
        return !Similarity.contradicts(first.text(), second.text())
                && (first.givenName().equals(second.givenName()) || NoteMerge.keysAgree(first, second));
    }

    private Note note(Known known) {
        return catalog.at(known.path()).orElseThrow();
    }
}
