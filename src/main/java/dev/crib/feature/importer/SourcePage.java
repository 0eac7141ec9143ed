package dev.crib.feature.importer;

import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Kind;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file as the earlier tools wrote them: a heading, labelled lines and sections. */
record SourcePage(Path file, String text) {
    private static final Pattern DATE = Pattern.compile("\\d{4}-?\\d\\d-?\\d\\d(?:[ T]\\d\\d:\\d\\d(?::\\d\\d)?)?");

    /** A bar ends a value only where another field of the tool's starts. */
    private static final String NEXT_FIELD =
            " \\| (?:\\*\\*[^*\\n]{1,30}(?:[:：]\\*\\*|\\*\\*[:：])|(?:Session|Branch|Project|Time|Date)[^:：\\n]{0,10}[:：])";

    static final Pattern COMMENT = Pattern.compile("(?s)<!--(.*?)-->");

    /** Without the comments that templates hold. */
    static SourcePage of(Path file, String text) {
        String body = FrontMatter.parse(text).body();
        return new SourcePage(file, COMMENT.matcher(body).replaceAll("").strip());
    }

    String heading() {
        return text.lines()
                .filter(line -> line.startsWith("#"))
                .findFirst()
                .map(line -> line.replaceFirst("^#+\\s*", ""))
                .orElse(Io.stem(file));
    }

    /** All of it as one note, dated by the first date in {@code dated}. */
    FrontMatter asNote(Kind kind, String dated) {
        return ImportedNote.note(kind, heading(), content(), date(dated));
    }

    /** The text below its first heading. */
    String content() {
        return text.replaceFirst("\\A#[^\\n]*", "").strip();
    }

    /** The value after a label such as {@code **Project:**}; "" if there is none. {@code labels} are alternatives. */
    String field(String labels) {
        String field = "(?im)(?:^|\\| )[ >*-]{0,8}(?:" + labels + ")\\**[:：]\\**[ \\t]*(.*?)(?=" + NEXT_FIELD + "|$)";
        Matcher match = Pattern.compile(field).matcher(text);
        return match.find() ? match.group(1).strip() : "";
    }

    /** The text of the first section whose heading starts with one of the alternatives. */
    String section(String headings) {
        return sections().stream()
                .filter(section -> section.heading().matches("(?i)(?:" + headings + ").*"))
                .map(Body.Section::content)
                .findFirst()
                .orElse("");
    }

    /** A subsection's heading follows that of its section, which is part of its meaning. */
    List<Body.Section> sections() {
        var sections = new ArrayList<Body.Section>();
        String parent = "";
        for (Body.Section section : new Body(text).sections()) {
            boolean nested = section.source().startsWith("###");
            if (!nested) parent = section.heading();
            String heading = nested ? Text.join(" › ", parent, section.heading()) : parent;
            if (!section.heading().isEmpty()) sections.add(new Body.Section(heading, section.source()));
        }
        return sections;
    }

    /** The first date in any of the texts, or in the file's name; else when the file was last written. */
    Instant date(String... texts) {
        return Stream.concat(Stream.of(texts), Stream.of(Io.name(file)))
                .flatMap(each -> DATE.matcher(each).results())
                .flatMap(date -> Dates.parse(date.group()).stream())
                .findFirst()
                .orElseGet(() -> Io.modified(file));
    }

    /** The entries of a list or the rows of a table, one to a line; other text as one entry. */
    static List<String> entries(String content) {
        return Outline.of(content).stream()
                .flatMap(item -> item.text().startsWith("|") ? rows(item) : Stream.of(item))
                .filter(item -> !isNothing(item.text()))
                .map(Outline.Item::whole)
                .toList();
    }

    private static Stream<Outline.Item> rows(Outline.Item table) {
        return table.text().lines().skip(2).map(row -> {
            Stream<String> cells = Stream.of(row.split("(?<!\\\\)\\|")).map(String::strip);
            return new Outline.Item(table.headings(), "", Text.join(" — ", cells.toArray(String[]::new)));
        });
    }

    /** What the tools write for an empty field. */
    static boolean isNothing(String entry) {
        return entry.strip().matches("(?i)|none\\.?|nothing|-+|无明确.*|暂无");
    }
}
