package dev.crib.base.text;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jgit.ignore.FastIgnoreRule;

/** File patterns as people write them in a .gitignore. One that names a folder covers what is in it. */
public final class Globs {
    private Globs() {}

    /** A pattern may match from any folder down, unless it starts with a slash. */
    public static boolean matches(String glob, String path) {
        String pattern = glob.strip().replaceAll("^\\./|(?<=.)/$", "");
        String placed = pattern.startsWith("/") ? pattern : "**/" + pattern;
        // Brackets are also plain characters, in folders such as app/[id].
        return Stream.of(placed, placed.replace("[", "\\["))
                .distinct()
                .anyMatch(rule -> new FastIgnoreRule(rule).isMatch(path, false));
    }

    /** For patterns that protect a file, where it is safer to match too much. */
    public static boolean anyMatchAnywhere(List<String> globs, String path) {
        return globs.stream().anyMatch(glob -> matches(glob.replaceFirst("^/+", ""), path));
    }
}
