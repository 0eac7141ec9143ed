package dev.crib.base.text;

import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text that a person has pasted into a prompt. It is someone else's, and says nothing of what they want. */
public final class Pasted {
    private static final Pattern SPAN =
            Pattern.compile("(?s)(<pasted_content(?: [^>]{0,200})?>)(.*?)(?:</pasted_content[^>]{0,200}>|\\z)");

    private Pasted() {}

    /** What they typed, with {@code mark} where they pasted. */
    public static String replaced(String prompt, String mark) {
        return prompt.indexOf('<') < 0 ? prompt : SPAN.matcher(prompt).replaceAll(Matcher.quoteReplacement(mark));
    }

    /** A prompt within a limit. What was pasted is cut first, so that it does not push out what was typed after it. */
    public static String clip(String prompt, int limit) {
        if (prompt.length() <= limit) return prompt;
        int each = (int) (limit / 2 / Math.max(1, SPAN.matcher(prompt).results().count()));
        Function<MatchResult, String> shorter =
                span -> span.group(1) + Text.clip(span.group(2), each) + "</pasted_content>";
        return Text.clip(SPAN.matcher(prompt).replaceAll(shorter.andThen(Matcher::quoteReplacement)), limit);
    }
}
