package dev.crib.base.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cutting and measuring text without ever splitting a character. */
public final class Text {
    private static final Pattern SENTENCE_END = Pattern.compile(
            "(?<=[.!?。！？])(?:(?<=[.!?])(?<!\\b(?:e\\.g|i\\.e|etc|vs|\\d)\\.)\\s+(?=[\\p{L}`\"(])|(?<=[。！？])(?![。！？」』”）])\\s*)");
    private static final Pattern TERMINAL_CODES =
            Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]|[\\x00-\\x08\\x0B-\\x1F\\x7F-\\x9F]");

    private Text() {}

    /** At most {@code limit} UTF-16 units, ending in an ellipsis if anything was cut. */
    public static String clip(String text, int limit) {
        if (text.length() <= limit) return text;
        int end = Math.max(limit - 1, 0);
        int space = text.lastIndexOf(' ', end);
        if (space > 0 && space > end - 20) end = space;
        if (end > 0 && Character.isHighSurrogate(text.charAt(end - 1))) end--;
        return text.substring(0, end).stripTrailing() + "…";
    }

    public static String clipToTokens(String text, int tokens) {
        int quarters = 0;
        for (int i = 0; i < text.length(); i++) {
            quarters += quarterTokens(text.charAt(i));
            if (quarters > tokens * 4) return clip(text, i);
        }
        return text;
    }

    /** An estimate: four Latin characters, or one CJK character, make a token. */
    public static int tokens(String text) {
        int quarters = 0;
        for (int i = 0; i < text.length(); i++) quarters += quarterTokens(text.charAt(i));
        return (quarters + 3) / 4;
    }

    private static int quarterTokens(char c) {
        return isWide(c) ? 4 : 1;
    }

    public static boolean isWide(int codePoint) {
        return codePoint >= 0x2E80;
    }

    /** Every run of white space or control characters becomes one space. */
    public static String oneLine(String text) {
        return oneLine(text, text.length());
    }

    /** It stops once it is longer than {@code enough}. */
    private static String oneLine(String text, int enough) {
        char[] line = new char[Math.min(text.length(), enough) + 2];
        int length = 0;
        boolean gap = false;
        for (int i = 0; i < text.length() && length <= enough; i++) {
            char c = text.charAt(i);
            boolean blank = c <= ' ' || (c > '~' && (Character.isISOControl(c) || Character.isWhitespace(c)));
            if (!blank && gap && length > 0) line[length++] = ' ';
            if (!blank) line[length++] = c;
            gap = blank;
        }
        return new String(line, 0, length);
    }

    /** Without the blank lines around it. The first line keeps its indentation. */
    public static String trimLines(String text) {
        int first = text.length() - text.stripLeading().length();
        return text.substring(text.lastIndexOf('\n', first) + 1).stripTrailing();
    }

    /** Empty unless the bytes are UTF-8. UTF-16 without a mark passes for that, but is full of zeros. */
    public static Optional<String> decode(byte[] bytes) {
        try {
            return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString())
                    .filter(text -> text.indexOf(0) < 0);
        } catch (CharacterCodingException _) {
            return Optional.empty();
        }
    }

    /** The same, without the byte order marks and line ends that some editors write. */
    public static Optional<String> decodePlain(byte[] bytes) {
        return decode(bytes).map(text -> text.replace("\uFEFF", "").replace("\r\n", "\n"));
    }

    /** The first few names, and how many more there are. */
    public static String some(Collection<String> names, int most) {
        return names.stream().limit(most).collect(joining(", "))
                + (names.size() > most ? " and " + (names.size() - most) + " more" : "");
    }

    /** Joins the parts that are not empty. */
    public static String join(String separator, String... parts) {
        return Stream.of(parts).filter(not(String::isEmpty)).collect(joining(separator));
    }

    public static String line(String text, int limit) {
        return clip(oneLine(text, limit), limit);
    }

    /** Without colour codes and control characters, which could redraw a terminal. */
    public static String printable(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c) && c != '\n' && c != '\t')
                return TERMINAL_CODES.matcher(text).replaceAll("");
        }
        return text;
    }

    /** Indented, so that stored lines cannot pass for items or headings of the message that holds them. */
    public static String quote(String text) {
        Stream<String> filled = printable(text).lines().filter(not(String::isBlank));
        return filled.map(String::stripTrailing).collect(joining("\n  "));
    }

    /**
     * Equal for two texts only if they are the same. How lines end and how an accent is encoded are all that it drops.
     */
    public static String canonical(String text) {
        String lines = trimLines(text).lines().map(String::stripTrailing).collect(joining("\n"));
        return Normalizer.normalize(lines, Normalizer.Form.NFC);
    }

    public static boolean isSame(String first, String second) {
        return canonical(first).equals(canonical(second));
    }

    public static List<String> sentences(String paragraph) {
        Stream<String> parts = SENTENCE_END.splitAsStream(oneLine(paragraph));
        return parts.filter(not(String::isBlank)).toList();
    }

    public static boolean isQuestion(String text) {
        return text.endsWith("?") || text.endsWith("？");
    }

    /** An enum constant's name as a heading. */
    public static String label(Enum<?> constant) {
        return constant.name().charAt(0) + lower(constant.name().substring(1));
    }

    public static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    /** Letters and digits of any script, joined by hyphens: safe as a file name everywhere. */
    public static String slug(String text) {
        String clipped = clip(lower(text).replaceAll("[^\\p{L}\\p{N}]+", " ").strip(), 40);
        return clipped.replace("…", "").replace(' ', '-');
    }

    /** What follows a path's last slash. */
    public static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Stripped, and without those that are blank. */
    public static List<String> items(Stream<String> parts) {
        return parts.map(String::strip).filter(not(String::isEmpty)).toList();
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** The words of a list that is written as prose, separated by white space. */
    public static Set<String> wordSet(String words) {
        return Set.copyOf(List.of(words.strip().split("\\s+")));
    }
}
