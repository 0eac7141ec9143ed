package dev.crib.feature.importer;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lines of a file that none of its notes has taken, so that an import loses no word whatever the file's shape. */
final class Remainder {
    private static final Pattern WORD = Pattern.compile("\\p{L}+");

    /** A label names a field, whose value is what must be kept. A count or a date is kept as a number. */
    private static final Pattern FRAME =
            Pattern.compile("(?:^|\\| )(?:[ >*-]{0,8}[^:：|\\n]{1,30}?\\**[:：]\\**(?: \\d+ \\p{L}+$)?|\\p{L}+ \\d+$)");

    private Remainder() {}

    /** Each under the headings that it stood under; "" if there are none. */
    static String of(String text, List<ImportedNote> notes) {
        Set<String> taken = notes.stream()
                .flatMap(note -> words(note.project() + " " + note.content().body() + " "
                        + note.content()
                                .values()
                                .valueStream()
                                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                                .map(JsonNode::asText)
                                .collect(joining(" "))))
                .collect(toSet());
        var rest = new ArrayList<String>();
        var headings = new ArrayList<String>();
        List<String> lines = text.lines().filter(not(String::isBlank)).toList();
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at);
            String next = at + 1 < lines.size() ? lines.get(at + 1) : "#";
            int depth = depth(line);
            // A heading over something, or the head of a table, is only the file's frame.
            if (depth > 0) headings.removeIf(heading -> depth(heading) >= depth);
            if (depth > 0 && (at == 0 || depth(next) == 0 || depth(next) > depth)) headings.add(line);
            else if (!next.matches("\\|[-:| ]+")
                    && !SourcePage.isNothing(FRAME.matcher(line).replaceAll("").replaceAll("^[-*#\\s]+", ""))
                    && !words(FRAME.matcher(line).replaceAll(" ")).allMatch(taken::contains)) {
                rest.addAll(headings);
                headings.clear();
                rest.add(line);
            }
        }
        return String.join("\n", rest);
    }

    private static int depth(String line) {
        return line.matches("#{1,6}( .*)?") ? (line + " ").indexOf(' ') : 0;
    }

    private static Stream<String> words(String text) {
        return WORD.matcher(Text.lower(text)).results().map(MatchResult::group);
    }
}
