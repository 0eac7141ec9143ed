package dev.crib.memory.store;

import dev.crib.base.text.Text;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The files that a note refers to. */
public final class Mentions {
    /** A relative path with an extension. */
    private static final Pattern FILE = Pattern.compile(
            "(?<![\\w/.~:@-])(?:\\.?[\\w-][\\w.-]{0,80}/){0,20}[\\w-][\\w.-]{0,80}\\.[A-Za-z]\\w{0,5}(?![\\w/(-]|\\.\\w)");

    private static final Pattern LINK = Pattern.compile("]\\(<?([^)<>:#\\p{Cntrl}]{1,500}\\.md)>?(?:#[^)]{0,200})?\\)");

    private Mentions() {}

    /** Those that its text seems to name, and those that it is a rule for. */
    public static List<String> files(Note note) {
        var text = new StringBuilder(Text.clip(note.text(), 10_000));
        for (String glob : note.get(Keys.FILES))
            if (!glob.contains("*")) text.append(" " + glob.replaceFirst("^/", ""));
        return FILE.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(file -> file.length() > 3)
                .distinct()
                .limit(20)
                .toList();
    }

    /** The targets of its links to other Markdown files. */
    public static List<String> links(Note note) {
        return LINK.matcher(note.text())
                .results()
                .map(link -> link.group(1).replace("%20", " "))
                .toList();
    }
}
