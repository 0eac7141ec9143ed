package dev.crib.feature.notes;

import static java.util.stream.Collectors.toSet;

import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Likeness;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds one note's content to another's, section by section, leaving out only what is already there. */
final class NoteMerge {
    private static final Pattern LIST_ITEM = Pattern.compile("[-*+] .*");

    private NoteMerge() {}

    static FrontMatter of(FrontMatter kept, FrontMatter added) {
        Body body = new Body(kept.body());
        for (Body.Section section : new Body(added.body()).sections()) {
            if (section.heading().isEmpty()) body = Body.of(Stream.concat(Stream.of(section.with(extend(body.lead(), section.content()))), body.sections().stream().skip(1)).toList());
            else body = body.withSection(section.heading(), extend(body.section(section.heading()), section.content()));
        }
        var keywords = new LinkedHashMap<String, String>();
        Stream.of(kept.list("keywords"), added.list("keywords"), added.list("tags"))
                .flatMap(List::stream)
                .forEach(keyword -> keywords.putIfAbsent(Text.lower(keyword), keyword));
        return kept.withBody(body.text())
                .with("keywords", keywords.values())
                .with("topic", kept.text("topic").isEmpty() ? added.text("topic") : kept.text("topic"));
    }

    /** Whether adding it would add nothing to the text. */
    static boolean isWithin(FrontMatter kept, FrontMatter added) {
        Set<String> known = pieces(kept.body()).stream().map(Likeness::key).collect(toSet());
        return pieces(added.body()).stream().map(Likeness::key).allMatch(known::contains);
    }

    private static String extend(String text, String more) {
        Set<String> known = pieces(text).stream().map(Likeness::key).collect(Collectors.toCollection(HashSet::new));
        var extended = new StringBuilder(text);
        boolean inList =
                LIST_ITEM.matcher(text.substring(text.lastIndexOf('\n') + 1)).matches();
        for (String piece : pieces(more)) {
            if (!known.add(Likeness.key(piece))) continue;
            boolean item = LIST_ITEM.matcher(piece).lookingAt();
            extended.append(extended.isEmpty() ? "" : item && inList ? "\n" : "\n\n")
                    .append(piece);
            inList = item;
        }
        return extended.toString();
    }

    /** Paragraphs, list items and whole code blocks. */
    private static List<String> pieces(String text) {
        var pieces = new ArrayList<String>();
        var piece = new StringBuilder();
        boolean inCode = false;
        for (String line : text.lines().toList()) {
            if (!inCode && (line.isBlank() || LIST_ITEM.matcher(line).matches())) {
                pieces.add(piece.toString().strip());
                piece.setLength(0);
            }
            if (line.startsWith("```")) inCode = !inCode;
            piece.append(line).append('\n');
        }
        pieces.add(piece.toString().strip());
        return pieces.stream().filter(each -> !each.isEmpty()).toList();
    }
}
