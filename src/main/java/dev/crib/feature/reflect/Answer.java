package dev.crib.feature.reflect;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a model has said of a pack. None of it is trusted yet. {@code misshapen} counts the notes that are left out. */
record Answer(List<Point> points, List<Account> accounts, int misshapen) {
    private static final int LONGEST = 200_000;
    private static final int MOST_NOTES = 100;
    private static final String AGAIN = " Nothing is changed, and the pack is still unread.";
    private static final ObjectReader READER =
            Json.MAPPER.reader().with(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY);

    /** {@code same} is the id of the note that makes it already, or "". */
    record Point(
            String kind,
            String text,
            List<String> records,
            String same,
            List<String> replaces,
            List<String> commands,
            List<String> files,
            List<String> requests,
            List<String> errors,
            List<String> keywords) {}

    /** Of one session. */
    record Account(String id, String title, String outcome, List<String> left) {}

    /** Models like to put a fence or a sentence around their JSON. */
    static Answer parse(String text) {
        if (text.length() > LONGEST)
            throw new CribException("The answer is over the limit of " + LONGEST + " characters." + AGAIN);
        Matcher start = Pattern.compile("\\{\\s*\"").matcher(text);
        JsonNode answer = Json.lenient(start.find() ? text.substring(start.start()) : "");
        JsonNode notes = answer.path("notes");
        if (!notes.isArray())
            throw new CribException("The answer is not a JSON object with a list of \"notes\"." + AGAIN);
        if (notes.size() > MOST_NOTES) throw new CribException("The answer has over " + MOST_NOTES + " notes." + AGAIN);
        List<Point> points = bound(notes, Point.class);
        return new Answer(points, bound(answer.path("sessions"), Account.class), notes.size() - points.size());
    }

    /** An answer to another pack, or one in which no note has the right form, must not mark this one read. */
    void requireAbout(Pack pack) {
        boolean usable = points.stream()
                .anyMatch(point -> !words(point.text() + point.same()).isEmpty()
                        && point.records().stream()
                                .anyMatch(id -> !pack.cited(id).isEmpty()));
        if (usable) return;
        if (points.size() + misshapen > 0)
            throw new CribException("The answer has no note with a \"text\" and with \"records\" of the pack." + AGAIN);
        if (!accounts.isEmpty()
                && pack.stretches().stream()
                        .allMatch(stretch -> accountOf(stretch.session()).isEmpty()))
            throw new CribException("The answer names no session of the pack." + AGAIN);
    }

    /** Redacted and on one line; "" for a placeholder, which has no letter or digit. */
    static String words(String given) {
        return given.codePoints().anyMatch(Character::isLetterOrDigit)
                ? Text.oneLine(Redactor.redact(Text.printable(given)))
                : "";
    }

    Optional<Account> accountOf(Note session) {
        List<String> names = Stream.concat(
                        Stream.of(session.id().value()),
                        session.provenance().session().stream().flatMap(id -> Stream.of(id.value(), id.start())))
                .toList();
        return accounts.stream()
                .filter(account -> names.contains(account.id().strip()))
                .findFirst();
    }

    private static <T> List<T> bound(JsonNode items, Class<T> type) {
        var bound = new ArrayList<T>();
        for (JsonNode item : items) {
            try {
                if (item.isObject()) bound.add(READER.treeToValue(item, type));
            } catch (JsonProcessingException _) {
                // One that has the wrong shape costs only itself.
            }
        }
        return bound;
    }
}
