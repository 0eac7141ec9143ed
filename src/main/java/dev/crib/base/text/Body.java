package dev.crib.base.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A note's text as a lead followed by {@code ##} sections, most of which hold a list. */
public record Body(String text) {
    public static final String ASKED = "Asked";
    public static final String DONE = "Done";
    public static final String DECISIONS = "Decisions";
    public static final String TODOS = "Todos";
    public static final String BLOCKERS = "Blockers";
    public static final String PITFALLS = "Pitfalls";
    public static final String DETAILS = "Details";
    public static final String FILES = "Files";
    public static final String COMMITS = "Commits";

    private static final Pattern ITEM = Pattern.compile("\\s*(?:[-*+•]|\\d{1,3}[.)])\\s+(\\S.*)");
    private static final Pattern OPEN_BOX = Pattern.compile("(?m)^([ \\t]*+(?:[-*+]|\\d{1,3}[.)]) +)\\[ ] +(\\S.*)");
    private static final Pattern CHECKBOX = Pattern.compile("^\\[[ xX]?]\\s*");

    /** {@code heading} is "" for the lead. {@code text} includes the heading's line. */
    public record Section(String heading, String text) {
        public boolean is(String name) {
            var letters = new StringBuilder();
            heading.codePoints().filter(Character::isLetter).forEach(letters::appendCodePoint);
            String plain = letters.toString();
            return heading.equalsIgnoreCase(name)
                    || plain.equalsIgnoreCase(name)
                    || (plain + "s").equalsIgnoreCase(name);
        }

        public String content() {
            return heading.isEmpty()
                    ? text
                    : text.lines().skip(1).collect(joining("\n")).strip();
        }
    }

    public List<Section> sections() {
        var sections = new ArrayList<Section>();
        var current = new StringBuilder();
        String heading = "";
        boolean inCode = false;
        for (String line : text.lines().toList()) {
            if (line.startsWith("```")) inCode = !inCode;
            if (!inCode
                    && (line.startsWith("## ") || line.startsWith("### "))
                    && !line.substring(3).isBlank()) {
                sections.add(new Section(heading, current.toString().strip()));
                current.setLength(0);
                heading = line.substring(3).strip();
            }
            current.append(line).append('\n');
        }
        sections.add(new Section(heading, current.toString().strip()));
        return sections;
    }

    public String lead() {
        return sections().getFirst().text();
    }

    public String section(String name) {
        return sections().stream()
                .filter(section -> section.is(name))
                .map(Section::content)
                .collect(joining("\n"));
    }

    public boolean has(String name) {
        return sections().stream().anyMatch(section -> section.is(name));
    }

    public List<String> items(String name) {
        return listItems(section(name));
    }

    /** The text of every unticked checkbox. */
    public List<String> openTodos() {
        if (!text.contains("[ ]")) return List.of();
        return OPEN_BOX.matcher(text)
                .results()
                .map(box -> box.group(2).strip())
                .distinct()
                .toList();
    }

    /** With the open todo of that number ticked, counted from 1; 0 ticks them all. */
    public Body ticking(int number) {
        List<String> open = openTodos();
        return new Body(OPEN_BOX.matcher(text)
                .replaceAll(
                        box -> number == 0 || open.indexOf(box.group(2).strip()) == number - 1 ? "$1[x] $2" : "$0"));
    }

    public static String withoutCheckbox(String item) {
        return CHECKBOX.matcher(item).replaceFirst("");
    }

    /** With the section's content replaced, added or, if it is empty, removed. */
    public Body withSection(String name, String content) {
        String replacement = content.isEmpty() ? "" : "## " + name + "\n\n" + content;
        var parts = new ArrayList<String>();
        for (Section section : sections()) {
            parts.add(section.is(name) ? replacement : section.text());
            if (section.is(name)) replacement = "";
        }
        parts.add(replacement);
        return join(parts);
    }

    public Body withItems(String name, Collection<String> items) {
        return withSection(
                name, items.stream().map(item -> "- " + Text.oneLine(item)).collect(joining("\n")));
    }

    public Body withLead(String lead) {
        return join(Stream.concat(Stream.of(lead), sections().stream().skip(1).map(Section::text))
                .toList());
    }

    private static Body join(List<String> parts) {
        return new Body(parts.stream().filter(part -> !part.isBlank()).collect(joining("\n\n")));
    }

    private static List<String> listItems(String markdown) {
        return markdown.lines()
                .map(ITEM::matcher)
                .filter(Matcher::matches)
                .map(item -> item.group(1).strip())
                .toList();
    }
}
