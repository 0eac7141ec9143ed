package dev.crib.learning;

import dev.crib.index.TermSet;
import dev.crib.index.Word;
import dev.crib.store.Note;
import dev.crib.text.Text;
import java.util.List;
import java.util.Set;

/** What a correction or rule is about, for telling when two say the same. */
record Point(TermSet terms, TermSet subject) {
    /** Two complaints do not make the same point by both being complaints. */
    private static final Set<String> COMPLAINT = Word.terms(
            "told said meant asked correct incorrect mistake forgot fail broken error revert hmm 不对 不對 错了 錯了 我说 我說 说过 說過 以后 以後");

    static Point of(Note note) {
        return of(Text.clip(note.body().lead(), 1000));
    }

    static Point of(String text) {
        List<Word> words = Word.significant(text);
        return new Point(
                new TermSet(words.stream().map(Word::term).toList()),
                new TermSet(words.stream()
                        .filter(Word::isSpecific)
                        .map(Word::term)
                        .filter(term -> !COMPLAINT.contains(term))
                        .toList()));
    }

    /** They share half of the larger subject. */
    boolean isSameAs(Point other) {
        int half = Math.ceilDiv(Math.max(subject.size(), other.subject.size()), 2);
        return subject.shares(other.subject, Math.max(half, 1)) && terms.shares(other.terms, 2);
    }
}
