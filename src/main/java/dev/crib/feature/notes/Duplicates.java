package dev.crib.feature.notes;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.crib.base.text.Ids;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Likeness;
import dev.crib.memory.search.TermSet;
import dev.crib.memory.search.Word;
import dev.crib.memory.store.Note;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds notes that say the same. Two texts can overlap enough only if they share one of their rarest terms. */
final class Duplicates {
    private static final int PERCENT_ALIKE = 70;
    private static final int COMPARED_PER_TERM = 50;

    /** {@code exact} if the copy adds nothing at all. */
    record Pair(Note kept, Note copy, boolean exact) {}

    /** All that is held of each note. Only those of one {@code group} can be duplicates. */
    private record Known(Path path, Instant created, String id, String group, String textHash, TermSet terms) {}

    private final Catalog catalog;
    private final Map<Integer, Integer> frequency = new HashMap<>();
    private final Map<String, Known> byText = new HashMap<>();
    private final Map<Integer, List<Known>> byRareTerm = new HashMap<>();

    private Duplicates(Catalog catalog, List<Known> group) {
        this.catalog = catalog;
        group.forEach(known -> known.terms().hashes().forEach(term -> frequency.merge(term, 1, Integer::sum)));
    }

    /** The oldest of each set is the one kept. Exact copies alone are far cheaper to find than {@code near} ones too. */
    static List<Pair> among(Catalog catalog, Stream<Note> notes, boolean near) {
        List<Known> all = (near ? notes.parallel() : notes)
                .map(note -> new Known(
                        note.path(),
                        note.created(),
                        note.id(),
                        note.kind() + " " + note.scope() + " " + note.place().overlay(),
                        Ids.hash(Likeness.key(note.gist())),
                        new TermSet(near ? Word.sequence(note.content().body()) : List.of())))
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
        Known same = byText.get(known.textHash());
        if (same != null) return Optional.of(new Pair(note(same), note(known), true));
        int[] rarest = known.terms()
                .hashes()
                .mapToLong(term -> (long) frequency.getOrDefault(term, 0) << 32 | Integer.toUnsignedLong(term))
                .sorted()
                .limit(known.terms().size() * (100L - PERCENT_ALIKE) / 100 + 1)
                .mapToInt(ranked -> (int) ranked)
                .toArray();
        for (int term : rarest) {
            for (Known other : byRareTerm.getOrDefault(term, List.of())) {
                if (areAlike(other, known)) return Optional.of(new Pair(note(other), note(known), false));
            }
        }
        byText.put(known.textHash(), known);
        for (int term : rarest) {
            List<Known> holders = byRareTerm.computeIfAbsent(term, _ -> new ArrayList<>());
            if (holders.size() < COMPARED_PER_TERM) holders.add(known);
        }
        return Optional.empty();
    }

    private boolean areAlike(Known first, Known second) {
        // The terms that both have must make up that share of the terms that either has.
        int least = Math.ceilDiv((first.terms().size() + second.terms().size()) * PERCENT_ALIKE, 100 + PERCENT_ALIKE);
        return first.terms().shares(second.terms(), least)
                && !Likeness.of(
                                note(first).content().body(),
                                note(second).content().body())
                        .contradicts();
    }

    private Note note(Known known) {
        return catalog.at(known.path()).orElseThrow();
    }
}
