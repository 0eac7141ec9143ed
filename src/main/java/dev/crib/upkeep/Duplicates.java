package dev.crib.upkeep;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.crib.index.Word;
import dev.crib.store.Note;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds notes that say the same. Two texts can overlap enough only if they share one of their rarest terms. */
public final class Duplicates {
    private static final double ALIKE = 0.7;
    private static final int COMPARED_PER_TERM = 50;
    private static final Comparator<Note> OLDEST_FIRST =
            comparing(Note::created).thenComparing(Note::id);

    /** {@code exact} if the copy adds nothing at all. */
    public record Pair(Note kept, Note copy, boolean exact) {}

    private record Known(Note note, List<String> terms, Set<String> distinct) {
        Known(Note note, List<String> terms) {
            this(note, terms, new HashSet<>(terms));
        }
    }

    private Duplicates() {}

    /** Only the copies that add nothing, which are far cheaper to find. */
    static List<Pair> exact(List<Note> notes) {
        var byText = new HashMap<String, Note>();
        return notes.stream()
                .sorted(OLDEST_FIRST)
                .flatMap(note ->
                        Stream.ofNullable(byText.putIfAbsent(text(note), note)).map(kept -> new Pair(kept, note, true)))
                .toList();
    }

    /** Among notes of one scope. The oldest of each group is the one kept. */
    public static List<Pair> among(List<Note> notes) {
        List<Known> all = notes.stream()
                .sorted(OLDEST_FIRST)
                .map(note -> new Known(note, Word.sequence(note.content().body())))
                .toList();
        Map<String, Long> frequency =
                all.stream().flatMap(known -> known.distinct().stream()).collect(groupingBy(term -> term, counting()));
        var byText = new HashMap<String, Note>();
        var byRareTerm = new HashMap<String, List<Known>>();
        var pairs = new ArrayList<Pair>();
        for (Known known : all) {
            Note note = known.note();
            String text = text(note);
            List<String> distinct = known.distinct().stream()
                    .sorted(comparing((String term) -> frequency.getOrDefault(term, 0L))
                            .thenComparing(term -> term))
                    .toList();
            List<String> rarest = distinct.stream()
                    .limit((long) (distinct.size() * (1 - ALIKE)) + 1)
                    .toList();
            Optional<Pair> pair = Optional.ofNullable(byText.get(text))
                    .map(kept -> new Pair(kept, note, true))
                    .or(() -> rarest.stream()
                            .flatMap(term -> byRareTerm.getOrDefault(term, List.of()).stream()
                                    .limit(COMPARED_PER_TERM))
                            .filter(other -> areAlike(other, known))
                            .findFirst()
                            .map(other -> new Pair(other.note(), note, false)));
            pair.ifPresentOrElse(pairs::add, () -> {
                byText.put(text, note);
                rarest.forEach(term ->
                        byRareTerm.computeIfAbsent(term, _ -> new ArrayList<>()).add(known));
            });
        }
        return pairs;
    }

    private static String text(Note note) {
        return note.kind() + " " + Likeness.key(note.gist());
    }

    private static boolean areAlike(Known first, Known second) {
        double sizeRatio = (double) first.distinct().size() / second.distinct().size();
        return first.note().kind() == second.note().kind()
                && Math.min(sizeRatio, 1 / sizeRatio) >= ALIKE
                && Likeness.overlap(first.distinct(), second.distinct()) >= ALIKE
                && !new Likeness(first.terms(), second.terms()).contradicts();
    }
}
