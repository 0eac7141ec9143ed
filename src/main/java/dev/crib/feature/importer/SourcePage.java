package dev.crib.feature.importer;

import static java.util.stream.Collectors.joining;

import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file as the earlier tools wrote them: a heading, labelled lines and sections. */
record SourcePage(Path file, String text) {
    private static final Pattern DATE = Pattern.compile("\\d{4}-?\\d\\d-?\\d\\d(?:[ T]\\d\\d:\\d\\d(?::\\d\\d)?)?");
    private static final Pattern COMMENT = Pattern.compile("(?s)<!--.*?(?:-->|\\z)");

    /** Without the comments that templates hold. */
    static SourcePage of(Path file, String text) {
        return new SourcePage(
                file,
                COMMENT.matcher(FrontMatter.parse(text).body()).replaceAll("").strip());
    }

    String heading() {
        return text.lines()
                .filter(line -> line.startsWith("#"))
                .findFirst()
                .map(line -> line.replaceFirst("^#+\\s*", ""))
                .orElse(Io.stem(file));
    }

    /** The text below its first heading. */
    String content() {
        return text.replaceFirst("\\A#[^\\n]*", "").strip();
    }

    /** The value after a label such as {@code **Project:**}; "" if there is none. {@code labels} are alternatives. */
    String field(String labels) {
        return Pattern.compile("(?im)(?:^|\\| )[ >*-]{0,8}(?:" + labels + ")\\**[:：]\\**[ \\t]*([^\\n|]*)")
                .matcher(text)
                .results()
                .map(match -> match.group(1).strip())
                .findFirst()
                .orElse("");
    }

    /** The text of the first section whose heading starts with one of the alternatives. */
    String section(String headings) {
        return sections().stream()
                .filter(section -> section.heading().matches("(?i)(?:" + headings + ").*"))
                .map(Body.Section::content)
                .findFirst()
                .orElse("");
    }

    List<Body.Section> sections() {
        return new Body(text)
                .sections().stream()
                        .filter(section -> !section.heading().isEmpty())
                        .toList();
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
        List<String> rows = content.lines()
                .filter(line -> line.startsWith("|"))
                .skip(2)
                .map(row -> Stream.of(row.split("\\|"))
                        .map(String::strip)
                        .filter(cell -> !cell.isEmpty())
                        .collect(joining(" — ")))
                .toList();
        String rest = content.lines().filter(line -> !line.startsWith("|")).collect(joining("\n"));
        return Stream.concat(
                        rows.stream(),
                        Pattern.compile("(?m)^(?:[-*]|\\d+\\.) +").splitAsStream(rest))
                .map(String::strip)
                .filter(entry -> !entry.matches("(?i)|none\\.?|nothing|-+|无明确.*|暂无"))
                .toList();
    }
}
