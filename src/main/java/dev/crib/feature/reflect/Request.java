package dev.crib.feature.reflect;

import static java.util.stream.Collectors.toSet;

import dev.crib.agent.Injection;
import dev.crib.base.system.Build;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Word;
import dev.crib.memory.store.Origin;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** All that a model is sent: the instructions, what is known already, and a pack's evidence. */
public final class Request {
    /** With the answer. */
    static final int TOKENS_BESIDES_EVIDENCE = 4000;

    static final String SCHEMA =
            Json.lenient(Build.resource("reflect/answer.schema.json")).toString();

    private static final String INSTRUCTIONS = Build.resource("reflect/instructions.md");
    private static final int ROOM_FOR_NOTES = 5200;
    private static final int ROOM_FOR_LOADED = 1500;
    private static final int ROOM_FOR_FORGOTTEN = 800;
    private static final int LONGEST_ITEM = 300;

    private Request() {}

    /** It is wrapped as all that Crib says is, so that it is not recorded if it reaches a transcript. */
    public static String text(Pack pack, Known known) {
        Set<String> said = pack.lines()
                .filter(line -> line.quote().by() != Origin.MODEL)
                .flatMap(line -> Word.specific(line.quote().text()).stream())
                .collect(toSet());
        Stream<String> notes =
                known.notes(pack).stream().map(note -> note.id() + " " + note.kind() + ": " + note.line(LONGEST_ITEM));
        // Only a model's own words go back to one. What the person wrote and then forgot is told to nobody.
        Stream<String> forgotten = known.forgotten().stream()
                .filter(note -> note.provenance().origin() == Origin.DISTILLER)
                .map(note -> note.line(LONGEST_ITEM));
        Stream<String> loaded = known.loaded().stream().map(item -> Text.clip(item, LONGEST_ITEM));
        return Injection.wrap(INSTRUCTIONS
                + section("Existing notes", notes, said, ROOM_FOR_NOTES)
                + section(
                        "Already in Claude's instructions: do not write these",
                        loaded.filter(item -> touch(item, said) > 0),
                        said,
                        ROOM_FOR_LOADED)
                + section("Rejected by the user: never write these again", forgotten, said, ROOM_FOR_FORGOTTEN)
                + pack.text()
                + "\nThat is the end of the evidence. Give the JSON answer now.");
    }

    /** Those that the evidence touches most, as far as there is room. */
    private static String section(String heading, Stream<String> items, Set<String> said, int room) {
        var text = new StringBuilder();
        items.map(item -> Map.entry(item, touch(item, said)))
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(item -> "- " + item.getKey() + "\n")
                .forEachOrdered(line -> text.append(text.length() + line.length() <= room ? line : ""));
        return text.isEmpty() ? "" : "\n## " + heading + "\n" + text;
    }

    private static double touch(String item, Set<String> said) {
        Set<String> words = Word.specific(item);
        return words.stream().filter(said::contains).count() / Math.sqrt(words.size() + 1);
    }
}
