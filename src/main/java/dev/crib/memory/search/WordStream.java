package dev.crib.memory.search;

import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;

/** Replays words into Lucene, so that a text is analysed once for both its passage and its note. */
final class WordStream extends TokenStream {
    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final PositionIncrementAttribute increment = addAttribute(PositionIncrementAttribute.class);
    private final List<Word> words;
    private int next;

    WordStream(List<Word> words) {
        this.words = words;
    }

    @Override
    public boolean incrementToken() {
        if (next == words.size()) return false;
        clearAttributes();
        Word word = words.get(next);
        term.append(word.term());
        increment.setPositionIncrement(word.stacked() && next > 0 ? 0 : 1);
        next++;
        return true;
    }
}
