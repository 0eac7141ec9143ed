package dev.crib.base.text;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** File patterns as people write them in a .gitignore. */
public final class Globs {
    private Globs() {}

    /** A pattern may match from any folder down, and one that names a folder covers what is in it. */
    public static boolean matches(String glob, String path) {
        var regex = new StringBuilder("(?:.*/)?");
        Pattern.compile("\\*\\*/?|[*?]|[^*?]+")
                .matcher(glob.strip().replaceAll("^\\.?/|/$", ""))
                .results()
                .map(MatchResult::group)
                .forEach(part -> regex.append(
                        switch (part) {
                            case "**/" -> "(?:.*/)?";
                            case "**" -> ".*";
                            case "*" -> "[^/]*";
                            case "?" -> "[^/]";
                            default -> com.google.re2j.Pattern.quote(part);
                        }));
        return com.google.re2j.Pattern.matches(regex + "(?:/.*)?", path);
    }
}
