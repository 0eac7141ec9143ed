package dev.crib.learning;

import static java.util.stream.Collectors.toSet;

import dev.crib.index.Word;
import dev.crib.store.Note;
import dev.crib.text.Text;
import java.util.Set;

/** What a correction or rule is about, for telling when two say the same. */
record Point(Set<String> terms, Set<String> subject) {
    private static final double SHARED = 0.5;
    /** Two complaints do not make the same point by both being complaints. */
    private static final Set<String> COMPLAINT = Word.terms(
            "told said meant asked correct incorrect mistake forgot fail broken error revert hmm 不对 不對 错了 錯了 我说 我說 说过 說過 以后 以後");

    static Point of(Note note) {
        return of(Text.clip(note.body().lead(), 1000));
    }

    static Point of(String text) {
        return new Point(
                Word.terms(text),
                Word.specific(text).stream()
                        .filter(term -> !COMPLAINT.contains(term))
                        .collect(toSet()));
    }

    boolean isSameAs(Point other) {
        long shared = subject.stream().filter(other.subject::contains).count();
        return shared > 0
                && shared >= SHARED * Math.max(subject.size(), other.subject.size())
                && terms.stream().filter(other.terms::contains).count() >= 2;
    }
}
