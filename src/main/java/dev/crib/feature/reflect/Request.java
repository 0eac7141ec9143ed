package dev.crib.feature.reflect;

import static java.util.Comparator.comparingDouble;

import dev.crib.base.system.Build;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Word;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Origin;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** All that a model is sent: the instructions, what is known already, and a pack's evidence. */
public final class Request {
    /** With the answer. */
    static final int TOKENS_BESIDES_EVIDENCE = 4000;

    public static final String SCHEMA =
            Json.lenient(Build.resource("reflect/answer.schema.json")).toString();

    private static final String INSTRUCTIONS = Build.resource("reflect/instructions.md");
    private static final int ROOM_FOR_NOTES = 7000;
    private static final int ROOM_FOR_LOADED = 1500;
    private static final int ROOM_FOR_FORGOTTEN = 800;
    private static final int LONGEST_ITEM = 240;

    /** Rules and preferences come back in other words than their own, so they are shown even if none is shared. */
    private static final double STANDING = 0.25;

    private record Item(String text, double touch) {}

    private Request() {}

    static String text(Pack pack, Known known) {
        List<Set<String>> said = pack.lines()
                .filter(line -> line.quote().by() != Origin.MODEL)
                .map(line -> Word.specific(line.quote().text()))
                .toList();
        Stream<Item> notes = known.notes(pack).stream()
                .map(note -> new Item(
                        note.id() + " " + note.kind() + ": " + note.line(LONGEST_ITEM),
                        touch(note.line(LONGEST_ITEM) + " " + String.join(" ", note.keywords()), said)
                                + (note.kind() == Kind.RULE || note.kind() == Kind.PREFERENCE ? STANDING : 0)));
        // Only a model's own words go back to one. What the person wrote and then forgot is told to nobody.
        Stream<Item> forgotten = known.forgotten().stream()
                .filter(note -> note.provenance().origin() == Origin.DISTILLER)
                .map(note -> new Item(note.line(LONGEST_ITEM), touch(note.lead(), said)));
        Stream<Item> loaded = known.loaded().stream()
                .map(text -> new Item(Text.clip(text, LONGEST_ITEM), touch(text, said)))
                .filter(item -> item.touch() > 0);
        return INSTRUCTIONS
                + section("Existing notes", notes, ROOM_FOR_NOTES)
                + section("Already in Claude's instructions: do not write these", loaded, ROOM_FOR_LOADED)
                + section("Rejected by the user: never write these again", forgotten, ROOM_FOR_FORGOTTEN)
                + pack.text()
                + "\nThat is the end of the evidence. Give the JSON answer now.";
    }

    /** Those that the evidence touches most, as far as there is room. */
    private static String section(String heading, Stream<Item> items, int room) {
        var text = new StringBuilder();
        items.sorted(comparingDouble(Item::touch).reversed())
                .map(item -> "- " + item.text() + "\n")
                .forEachOrdered(line -> text.append(text.length() + line.length() <= room ? line : ""));
        return text.isEmpty() ? "" : "\n## " + heading + "\n" + text;
    }

    /** The cosine of its words and those of the nearest line. */
    private static double touch(String text, List<Set<String>> lines) {
        Set<String> words = Word.specific(text);
        return lines.stream()
                .mapToDouble(line ->
                        words.stream().filter(line::contains).count() / Math.sqrt(words.size() * line.size() + 1))
                .max()
                .orElse(0);
    }
}
