package dev.crib.base.text;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The names that a rule's prose forbids. It errs towards too many, since that only costs a lesson. */
public record Prohibitions(Set<String> names) {
    private static final Pattern CLAUSE = Pattern.compile(
            "(?i)[.!?:](?:\\s|$)|[;\\n()，。；—]| - |,(?= (?:\\S+ (?!or |and )|only|always))| (?=(?:but|because|since|without|unless|before|except|always) )");
    private static final Pattern FORBIDS_WHAT_FOLLOWS = Pattern.compile(
            "(?iU)\\b(?:never|not|no|don['’]?t|avoid|stop|instead of|rather than|over|nie|niemals|nicht|kein\\w*|nunca|não|jamais|pas|не|никогда)\\b|不要|不用|不准|不得|禁止|[別别勿]");
    private static final Pattern FORBIDS_WHAT_PRECEDES = Pattern.compile(
            "(?i)forbidden|banned|prohibited|not (?:allowed|permitted)|(?:not|never) be |verboten|禁止$|ない|禁用|금지");
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_./-]*[a-z0-9]");
    private static final Set<String> PROSE = Text.wordSet("run exec use add install test tests build check start set");

    public static Prohibitions in(String rule) {
        return new Prohibitions(CLAUSE.splitAsStream(rule)
                .map(Prohibitions::forbiddenPart)
                .flatMap(part -> NAME.matcher(Text.lower(part)).results())
                .map(MatchResult::group)
                .filter(name -> !PROSE.contains(name))
                .collect(toSet()));
    }

    private static String forbiddenPart(String clause) {
        var after = FORBIDS_WHAT_PRECEDES.matcher(clause);
        if (after.find()) return clause.substring(0, after.start());
        var before = FORBIDS_WHAT_FOLLOWS.matcher(clause);
        return before.find() ? clause.substring(before.end()) : "";
    }

    /** Whether any of a command's words is a forbidden program, flag or variable. */
    public boolean cover(List<String> words) {
        return words.stream()
                .map(word -> Text.lower(Text.fileName(word.split("=", 2)[0])).replaceFirst("^-+", ""))
                .anyMatch(names::contains);
    }
}
