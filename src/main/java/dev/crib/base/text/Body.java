package dev.crib.base.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A note's text as a lead followed by {@code ##} sections, most of which hold a list. An edit touches only its section.
 */
public record Body(String text) {
    public static final String ASKED = "Asked";
    public static final String DONE = "Done";
    public static final String DECISIONS = "Decisions";
    public static final String TODOS = "Todos";
    public static final String QUESTIONS = "Questions";
    public static final String BLOCKERS = "Blockers";
    public static final String PITFALLS = "Pitfalls";
    public static final String DETAILS = "Details";
    public static final String FILES = "Files";
    public static final String COMMITS = "Commits";
    public static final String PROBLEM = "Problem";
    public static final String FIX = "Fix";

    /** A person's own part of a diary entry. */
    public static final String REFLECTION = "Reflection";

    private static final Pattern ITEM = Pattern.compile("(?m)^[ \\t]*+(?:[-*+•]|\\d{1,3}[.)])[ \\t]+(\\S.*)");
    private static final Pattern OPEN_BOX = Pattern.compile("(?m)^[ \\t]*+(?:[-*+]|\\d{1,3}[.)]) +\\[( )] +(\\S.*)");
    private static final Pattern CHECKBOX = Pattern.compile("^\\[[ xX]?]\\s*");

    /** {@code heading} is "" for the lead. {@code source} is all of it, from its heading's line up to the next one. */
    public record Section(String heading, String source) {
        /** Emphasis, a colon or an emoji in the heading does not matter. */
        public boolean is(String name) {
            var letters = new StringBuilder();
            heading.codePoints().filter(Character::isLetter).forEach(letters::appendCodePoint);
            return name.equalsIgnoreCase(heading)
                    || name.equalsIgnoreCase(letters.toString())
                    || name.equalsIgnoreCase(letters + "s");
        }

        public String content() {
            return Text.trimLines(source.substring(headingLine().length()));
        }

        public Section with(String content) {
            return new Section(heading, Text.join("\n\n", headingLine(), content) + "\n\n");
        }

        private String headingLine() {
            return heading.isEmpty() ? "" : source.lines().findFirst().orElseThrow();
        }
    }

    public static Body of(List<Section> sections) {
        var text = new StringBuilder();
        for (Section section : sections) {
            if (!text.isEmpty() && text.charAt(text.length() - 1) != '\n') text.append("\n\n");
            text.append(section.source());
        }
        return new Body(Text.trimLines(text.toString()));
    }

    /** The lead comes first, even if it is empty. */
    public List<Section> sections() {
        if (!text.contains("## ")) return List.of(new Section("", text));
        var sections = new ArrayList<Section>();
        String heading = "";
        int start = 0;
        for (Markdown.Block block : Markdown.blocks(text)) {
            boolean opens =
                    (block.level() == 2 || block.level() == 3) && block.text().startsWith("#");
            if (!opens || block.title().isEmpty()) continue;
            sections.add(new Section(heading, text.substring(start, block.start())));
            heading = block.title();
            start = text.indexOf('#', block.start());
        }
        sections.add(new Section(heading, text.substring(start)));
        return sections;
    }

    public String lead() {
        return sections().getFirst().content();
    }

    public String section(String name) {
        return named(name).map(Section::content).collect(joining("\n"));
    }

    public boolean has(String name) {
        return named(name).findAny().isPresent();
    }

    /** The first line of each item in a section. */
    public List<String> items(String name) {
        return Markdown.outsideCode(ITEM, section(name))
                .map(item -> item.group(1).strip())
                .toList();
    }

    /** The text of every unticked checkbox. */
    public List<String> openTodos() {
        return openBoxes().map(box -> box.group(2).strip()).distinct().toList();
    }

    /** With the open todo of that number ticked, counted from 1; 0 ticks them all. */
    public Body ticking(int number) {
        List<String> open = openTodos();
        var ticked = new StringBuilder(text);
        for (MatchResult box : openBoxes().toList()) {
            if (number == 0 || box.group(2).strip().equals(open.get(number - 1))) ticked.setCharAt(box.start(1), 'x');
        }
        return new Body(ticked.toString());
    }

    public static String withoutCheckbox(String item) {
        return CHECKBOX.matcher(item).replaceFirst("");
    }

    /** With the section's content replaced, added or, if it is empty, removed. */
    public Body withSection(String name, String content) {
        var sections = new ArrayList<Section>();
        boolean placed = content.isEmpty();
        for (Section section : sections()) {
            if (!section.is(name)) sections.add(section);
            else if (!placed) sections.add(section.with(content));
            placed |= section.is(name);
        }
        if (!placed) sections.add(new Section(name, "## " + name).with(content));
        return of(sections);
    }

    public Body withItems(String name, Collection<String> items) {
        return withSection(
                name, items.stream().map(item -> "- " + Text.oneLine(item)).collect(joining("\n")));
    }

    private Stream<Section> named(String name) {
        return sections().stream().filter(section -> section.is(name));
    }

    private Stream<MatchResult> openBoxes() {
        return text.contains("[ ]") ? Markdown.outsideCode(OPEN_BOX, text) : Stream.empty();
    }
}
