package dev.crib.memory.search;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;
import static org.apache.lucene.analysis.cjk.CJKBigramFilter.HAN;
import static org.apache.lucene.analysis.cjk.CJKBigramFilter.HANGUL;
import static org.apache.lucene.analysis.cjk.CJKBigramFilter.HIRAGANA;
import static org.apache.lucene.analysis.cjk.CJKBigramFilter.KATAKANA;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.CATENATE_ALL;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.GENERATE_WORD_PARTS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE;

import dev.crib.base.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterIterator;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionLengthAttribute;
import org.jspecify.annotations.Nullable;

/**
 * A term of a text, as both the index and queries see it: identifiers whole and in parts, English stemmed, Chinese,
 * Japanese and Korean as single characters and pairs, and Thai as triples.
 *
 * @param stacked true for a whole identifier or a pair, which shares its position with its first part
 */
public record Word(String term, int start, int end, boolean stacked) {
    private static final int ROOT = 5;
    private static final CharArraySet STOP_WORDS = new CharArraySet(Text.wordSet("""
            a about also am an and any are as at be been being but by can could did do does doing for from had has have he her
            here him his how i i'd i'll i'm i've if in into is it its just let me my of on or our please she so some than that the
            their them then there these they this those to us very was we we'd we'll we're we've were what when where which who why
            will with would you you're your
            """), false);

    /** Lucene's own per-thread store refers to threads, and the image cannot keep those of its build. */
    private static final Analyzer.ReuseStrategy PER_THREAD = new Analyzer.ReuseStrategy() {
        @SuppressWarnings("ThreadLocalUsage")
        private final ThreadLocal<Analyzer.TokenStreamComponents> components = new ThreadLocal<>();

        @Override
        public Analyzer.@Nullable TokenStreamComponents getReusableComponents(Analyzer analyzer, String field) {
            return components.get();
        }

        @Override
        public void setReusableComponents(Analyzer analyzer, String field, Analyzer.TokenStreamComponents made) {
            components.set(made);
        }
    };

    private static final Analyzer ANALYZER = new Analyzer(PER_THREAD) {
        @Override
        protected TokenStreamComponents createComponents(String field) {
            Tokenizer words = new StandardTokenizer();
            int scripts = HAN | HIRAGANA | KATAKANA | HANGUL;
            TokenStream stream = new CJKBigramFilter(new CJKWidthFilter(words), scripts, true);
            int parts = GENERATE_WORD_PARTS | GENERATE_NUMBER_PARTS | CATENATE_ALL | SPLIT_ON_CASE_CHANGE;
            stream = new WordDelimiterGraphFilter(stream, true, delimiters(), parts, null);
            stream = new StopFilter(new ASCIIFoldingFilter(new LowerCaseFilter(stream)), STOP_WORDS);
            return new TokenStreamComponents(words, new PorterStemFilter(new EnglishPossessiveFilter(stream)));
        }
    };

    /** An apostrophe stays inside its word, so that "don't" is not "don" and "t". */
    private static byte[] delimiters() {
        byte[] types = WordDelimiterIterator.DEFAULT_WORD_DELIM_TABLE.clone();
        types['\''] = WordDelimiterIterator.ALPHA;
        return types;
    }

    public static List<Word> in(String text) {
        var words = new ArrayList<Word>();
        // Same length, so offsets still hold. "it's" and "that's" lose their ending before stop words are dropped.
        String plain = text.replace('’', '\'').replace("'s ", "   ");
        try (TokenStream stream = ANALYZER.tokenStream("", plain)) {
            var term = stream.addAttribute(CharTermAttribute.class);
            var offsets = stream.addAttribute(OffsetAttribute.class);
            var span = stream.addAttribute(PositionLengthAttribute.class);
            stream.reset();
            while (stream.incrementToken()) {
                var word = new Word(
                        term.toString(), offsets.startOffset(), offsets.endOffset(), span.getPositionLength() > 1);
                if (word.isThai()) word.addTriples(words);
                else words.add(word);
            }
            stream.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return words;
    }

    /** Thai has no spaces between its words, and too few letters for a pair to say much. */
    private void addTriples(List<Word> words) {
        for (int from = 0; from == 0 || from + 3 <= term.length(); from++) {
            int to = Math.min(from + 3, term.length());
            words.add(new Word(term.substring(from, to), start + from, start + to, stacked));
        }
    }

    /** The terms in reading order, one to a position. */
    public static List<String> sequence(String text) {
        return in(text).stream().filter(word -> !word.stacked()).map(Word::term).toList();
    }

    /** The terms that carry meaning by themselves: a CJK character counts only where it is in no pair. */
    public static List<Word> significant(String text) {
        List<Word> words = in(text);
        if (words.stream().noneMatch(Word::isWide)) return words;
        var paired = new BitSet();
        for (Word word : words) if (word.stacked && word.isWide()) paired.set(word.start, word.end);
        words.removeIf(word -> !word.stacked && paired.get(word.start));
        return words;
    }

    public static Set<String> terms(String text) {
        return significant(text).stream().map(Word::term).collect(toCollection(LinkedHashSet::new));
    }

    public static Set<String> specific(String text) {
        return significant(text).stream()
                .filter(Word::isSpecific)
                .map(Word::term)
                .collect(toSet());
    }

    /** Whether it says what a text is about: it is no common word, and an identifier counts only by its parts. */
    public boolean isSpecific() {
        return (isWide() || !stacked) && !CommonWords.contains(term);
    }

    /** Its first letters, which most languages leave alone when they inflect a word. */
    String root() {
        return term.length() <= ROOT ? term : term.substring(0, ROOT);
    }

    /** Or Lao, which is written in the same way. */
    boolean isThai() {
        return !term.isEmpty() && term.charAt(0) >= 0x0E00 && term.charAt(0) <= 0x0EFF;
    }

    public boolean isWide() {
        return !term.isEmpty() && Text.isWide(term.codePointAt(0));
    }
}
