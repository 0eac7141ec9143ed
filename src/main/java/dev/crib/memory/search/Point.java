package dev.crib.memory.search;

import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Text;
import dev.crib.memory.store.Note;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What a correction or rule is about, for telling when two say the same. */
public record Point(TermSet terms, TermSet subject) {
    /** Two complaints do not make the same point by both being complaints. */
    private static final Set<String> COMPLAINT = Word.terms(
            "told said meant asked correct incorrect mistake forgot fail broken error revert hmm 不对 不對 错了 錯了 我说 我說 说过 說過 以后 以後");

    private static final Pattern POLITE_REQUEST =
            Pattern.compile("(?i)\\b(?:(?:can|could|would|will) (?:you|we)|why|please)\\b|能不能|可以|[为為]什[么麼]|ください|もらえ");

    public static Point of(Note note) {
        return of(Text.clip(note.body().lead(), 1000));
    }

    public static Point of(String text) {
        List<Word> words = Word.significant(withoutQuestions(text));
        return new Point(
                new TermSet(words.stream().map(Word::term).toList()),
                new TermSet(words.stream()
                        .filter(Word::isSpecific)
                        .map(Word::term)
                        .filter(term -> !COMPLAINT.contains(term))
                        .toList()));
    }

    /** They share half of the larger subject. */
    public boolean isSameAs(Point other) {
        int half = Math.ceilDiv(Math.max(subject.size(), other.subject.size()), 2);
        return subject.shares(other.subject, Math.max(half, 1)) && terms.shares(other.terms, 2);
    }

    /** Two doubts about one thing make no rule for it. */
    private static String withoutQuestions(String text) {
        if (text.indexOf('?') < 0 && text.indexOf('？') < 0) return text;
        return Text.sentences(text).stream()
                .filter(sentence -> !Text.isQuestion(sentence)
                        || POLITE_REQUEST.matcher(sentence).find())
                .collect(joining(" "));
    }
}
