package dev.crib.memory.search;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Pasted;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The sentences of a prompt that are the person's own prose, in any script: not pasted text, code or a log. */
public final class Wording {
    /** Few people type more than this, so a longer prompt has something pasted between its first and last words. */
    private static final int TYPED = 1500;

    private static final int MOST_SENTENCES = 30;

    /** A shorter piece, such as "In Go,", says nothing without its neighbour. */
    private static final int CLAUSE = 12;

    private static final Pattern FENCED = Pattern.compile("(?s)```.*?(?:```|\\z)");
    private static final Pattern CODE_OR_LOG = Pattern.compile("^(?:\\s*+[>|$#<]|\\s*+//|\\t| {4}(?! *+[-*] ))"
            + "|(?i:error|exception|warn|warning|fatal|panic) ?[:\\[]|\\b(?:ERROR|WARN|INFO|DEBUG)\\b|^\\W*+\\d++:\\d"
            + "|\\.\\w{1,4}:\\d+:|\\S {3}|[{};]\\s*+$");
    private static final Pattern ADDRESS = Pattern.compile("(?<!\\S)(?:[!-.0-~]*+/){3}[!-~]*");
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?؟۔।])(?<!\\.[eg]\\.)\\s+|(?<=[。！？])");
    private static final Pattern CLAUSE_END = Pattern.compile("(?<=[,;،] |[，；])");

    /** People often leave out the mark. */
    private static final Pattern QUESTION =
            Pattern.compile("(?iu)[?？؟吗嗎呢][!！。)\"”」]*$|(?:[でま]すか|[니을할]까|나요|ไหม)[.。]?$|^(?:¿|为什么|為什麼|なぜ|どうして|ทำไม)"
                    + "|^(?:why|how (?:do|does|can|come)|(?:what|when|where|who) (?:is|are|was|does|did)|do you|did|is it|is there|warum|wieso|pourquoi"
                    + "|por qu[eé]|waarom|dlaczego|почему|зачем|чому|لماذا|क्यों|왜|tại sao|kenapa|mengapa) ");

    private Wording() {}

    /** Redacted. */
    public static List<String> sentences(String prompt) {
        String own = Pasted.replaced(prompt, "\n");
        String open = own.contains("```") ? FENCED.matcher(own).replaceAll("\n") : own;
        return Redactor.redact(Text.printable(typed(open.strip())))
                .lines()
                .filter(Wording::isProse)
                .map(line -> line.contains("/") ? ADDRESS.matcher(line).replaceAll("…") : line)
                .flatMap(SENTENCE_END::splitAsStream)
                .map(Text::oneLine)
                .filter(not(String::isEmpty))
                .limit(MOST_SENTENCES)
                .toList();
    }

    public static boolean asks(String sentence) {
        return QUESTION.matcher(sentence).find();
    }

    public static List<String> clauses(String sentence) {
        var clauses = new ArrayList<String>();
        for (String piece : CLAUSE_END.splitAsStream(sentence).toList()) {
            boolean joins = !clauses.isEmpty() && Math.min(letters(piece), letters(clauses.getLast())) < CLAUSE;
            clauses.add(joins ? clauses.removeLast() + piece : piece);
        }
        return clauses.stream().map(String::strip).toList();
    }

    /** A length that is fair across scripts: a CJK character says about as much as three letters. */
    public static int letters(String text) {
        int letters = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isLetter(c) || Character.getType(c) == Character.NON_SPACING_MARK)
                letters += Text.isWide(c) ? 3 : 1;
        }
        return letters;
    }

    private static String typed(String prompt) {
        if (prompt.length() <= TYPED) return prompt;
        if (!prompt.contains("\n\n")) return "";
        String first = prompt.substring(0, prompt.indexOf("\n\n"));
        String last = prompt.substring(prompt.lastIndexOf("\n\n"));
        return Stream.of(first, last)
                .filter(paragraph -> paragraph.length() <= TYPED / 2)
                .collect(joining());
    }

    private static boolean isProse(String line) {
        return 2 * letters(line) > line.strip().length()
                && !CODE_OR_LOG.matcher(line).find();
    }
}
