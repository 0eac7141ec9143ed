package dev.crib.script;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns real output into expected output. */
final class Recording {
    private static final Pattern NOTE_ID = Pattern.compile("\\b[ghjkmnp-tv-z][0-9a-hjkmnp-tv-z]{7}\\b");
    private static final List<String> TIMES = List.of("time", "stamp", "clock");

    private final Script script;
    private final Placeholders placeholders;
    private final Predicate<String> isStoredId;

    Recording(Script script, Placeholders placeholders, Predicate<String> isStoredId) {
        this.script = script;
        this.placeholders = placeholders;
        this.isStoredId = isStoredId;
    }

    /** Keeps each old line that still matches. */
    List<String> of(List<String> old, List<String> actual) {
        var lines = new ArrayList<String>();
        int next = 0;
        for (String line : actual) {
            int kept = next;
            while (kept < old.size() && !placeholders.match(old.get(kept), line)) kept++;
            if (kept < old.size()) next = kept + 1;
            lines.add(kept < old.size() ? old.get(kept) : generalised(line, old));
        }
        return lines;
    }

    private String generalised(String line, List<String> old) {
        for (MatchResult word : NOTE_ID.matcher(line).results().toList()) {
            if (isNewId(word.group())) placeholders.bind(nameForId(old), word.group());
        }
        // Times go before the dates that they start with, but a session's id before the shape that it has.
        String general = TIMES.stream().reduce(line, Recording::withShape);
        for (Map.Entry<String, String> value : longestFirst())
            general = general.replace(value.getValue(), "{" + value.getKey() + "}");
        return withShape(general, "uuid");
    }

    private static String withShape(String line, String shape) {
        return line.replaceAll(Placeholders.SHAPES.get(shape), "{" + shape + "}");
    }

    private List<Map.Entry<String, String>> longestFirst() {
        return placeholders.values().entrySet().stream()
                .sorted(Comparator.comparingInt(value -> -value.getValue().length()))
                .toList();
    }

    /** Some words, such as "messages", have the shape of an id. An id that the script spells out stays as it is. */
    private boolean isNewId(String word) {
        return !placeholders.values().containsValue(word)
                && script.steps().stream().noneMatch(step -> step.source().contains(word))
                && (word.chars().anyMatch(Character::isDigit) || isStoredId.test(word));
    }

    /** The old lines' names come first, because later commands use them. */
    private String nameForId(List<String> old) {
        Stream<String> named = old.stream()
                .flatMap(line -> Placeholders.PLACEHOLDER.matcher(line).results())
                .map(found -> found.group(1));
        return named.filter(placeholders::isFree)
                .findFirst()
                .or(() -> Stream.iterate(1, count -> count + 1)
                        .map(count -> "id" + count)
                        .filter(placeholders::isFree)
                        .findFirst())
                .orElseThrow();
    }
}
