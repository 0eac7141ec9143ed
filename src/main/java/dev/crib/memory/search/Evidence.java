package dev.crib.memory.search;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toSet;

import dev.crib.memory.search.Question.Clue;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Origin;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides whether a match is strong enough to be worth Claude's attention unasked. No bar depends on the store's size.
 */
public final class Evidence {
    private static final double SESSION_SCORE = 0.55;
    private static final double SESSION_SCORE_ON_TWO_WORDS = 0.8;

    /** Each session already recalled raises the bar for the next, so that a long conversation is not flooded. */
    private static final double STEP = 0.12;

    private static final double RUNNER_UP = 0.75;

    /** Words must be so rare together that about ten passages would hold them all by chance, at most. */
    private static final double CHANCE = Math.log(10 / 1.5);

    private Evidence() {}

    /** Best first. */
    public static List<Hit> strong(List<Hit> hits, long sessionsRecalled) {
        List<Hit> sessions =
                hits.stream().filter(hit -> hit.note().kind() == Kind.SESSION).toList();
        boolean spoken = !sessions.isEmpty() && provesSession(sessions.getFirst(), STEP * sessionsRecalled);
        Stream<Hit> rivals = sessions.stream()
                .filter(hit -> spoken && words(hit) >= 2)
                .filter(hit -> hit.textScore() > RUNNER_UP * sessions.getFirst().textScore());
        return Stream.concat(hits.stream().filter(hit -> hit.note().kind() != Kind.SESSION && provesNote(hit)), rivals)
                .sorted(comparingDouble(Hit::score).reversed())
                .toList();
    }

    private static boolean provesSession(Hit hit, double raised) {
        double bar = raised + (words(hit) >= 3 ? SESSION_SCORE : SESSION_SCORE_ON_TWO_WORDS);
        return isUnlikely(hit) && words(hit) >= 2 && hit.textScore() > bar;
    }

    /** A note is short and was saved on purpose: it fits if it covers the prompt, or the prompt covers its subject. */
    private static boolean provesNote(Hit hit) {
        Set<String> typed =
                Question.specific(hit.question().clues()).map(Clue::term).collect(toSet());
        Note note = hit.note();
        // A model's keywords are many and loose, so they only help a search.
        List<String> chosen = note.provenance().origin() == Origin.DISTILLER ? List.of() : note.keywords();
        Stream<Set<String>> keywords =
                Stream.concat(chosen.stream(), note.get(Keys.REQUESTS).stream()).map(Word::specific);
        if (keywords.anyMatch(keyword -> !keyword.isEmpty() && typed.containsAll(keyword))) return true;
        return isUnlikely(hit) && (isAbout(hit, note.title(), typed) || isAbout(hit, note.givenName(), typed));
    }

    private static boolean isAbout(Hit hit, String name, Set<String> typed) {
        Set<String> subject = Word.specific(name);
        long named = subject.stream().filter(typed::contains).count();
        return (words(hit) >= 2 && hit.coverage() >= 0.5)
                || (named >= 1 && hit.coverage() >= 0.75)
                || (named >= 2 && words(hit) >= 2 && (named * 2 >= subject.size() || hit.coverage() >= 0.3));
    }

    private static boolean isUnlikely(Hit hit) {
        double weight =
                Question.specific(hit.matched()).mapToDouble(Clue::weight).sum();
        return weight > hit.question().rare() - CHANCE;
    }

    private static double words(Hit hit) {
        return hit.matched().stream().mapToDouble(Clue::words).sum();
    }
}
