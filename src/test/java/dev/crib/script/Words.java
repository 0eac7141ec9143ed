package dev.crib.script;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits a command line as a shell would, as far as quotes go. */
final class Words {
    private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");
    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");

    private Words() {}

    /** The words keep their quotes, so that {@code '>'} can be told from {@code >}. */
    static List<String> of(String line) {
        return WORD.matcher(line).results().map(MatchResult::group).toList();
    }

    static String unquoted(String word) {
        return QUOTED.matcher(word).replaceAll("$1$2");
    }
}
