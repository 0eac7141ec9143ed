package dev.crib.feature.context;

import dev.crib.base.text.Ids;
import dev.crib.feature.context.Message.Item;
import dev.crib.memory.search.Remark;
import dev.crib.memory.search.TermSet;
import dev.crib.memory.search.Wording;
import java.util.ArrayList;
import java.util.List;

/** A piece of a prompt that may be worth keeping: a sentence that is {@code marked} as lasting, or any other clause. */
record Point(String text, TermSet terms, boolean marked) {
    /** In letters. Anything shorter is an everyday order, however often it is given. */
    private static final int WORTH_REPEATING = 22;

    /** In letters. With fewer beside its mark, a sentence such as "Remember this:" introduces the next one. */
    private static final int COMPLETE = 6;

    /** {@code own} are the person's own marks, which count wherever they occur. */
    static List<Point> in(String prompt, List<String> own) {
        List<String> sentences = Wording.sentences(prompt);
        var points = new ArrayList<Point>();
        for (int at = 0; at < sentences.size(); at++) {
            String sentence = sentences.get(at);
            boolean states = !Wording.asks(sentence);
            if (!without(own, sentence).equals(LastingWords.folded(sentence))
                    || (states && LastingWords.mark(sentence))) {
                if (Wording.letters(subject(own, sentence)) < COMPLETE && at + 1 < sentences.size())
                    sentence += " " + sentences.get(++at);
                TermSet terms = Remark.termsOf(subject(own, sentence));
                points.add(new Point(sentence, terms.size() > 0 ? terms : new TermSet(List.of(sentence)), true));
            } else if (states) {
                Wording.clauses(sentence).stream()
                        .filter(clause -> Wording.letters(clause) >= WORTH_REPEATING)
                        .forEach(clause -> points.add(new Point(clause, Remark.termsOf(clause), false)));
            }
        }
        return points;
    }

    /** What a context holds once it has been told of a point. */
    static Item item(TermSet terms, String why) {
        return new Item("nomination." + Ids.hash(terms.toString()), "any", why);
    }

    private static String subject(List<String> own, String sentence) {
        return LastingWords.leftOutOf(without(own, sentence));
    }

    private static String without(List<String> phrases, String sentence) {
        String rest = LastingWords.folded(sentence);
        for (String phrase : phrases) rest = rest.replace(LastingWords.folded(phrase), " ");
        return rest;
    }
}
