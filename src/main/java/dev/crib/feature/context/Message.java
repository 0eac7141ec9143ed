package dev.crib.feature.context;

import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.util.List;
import java.util.stream.Stream;

/** Text for Claude, and the items that it tells of. */
public record Message(String text, List<Item> items) {
    public static final Message NONE = new Message("", List.of());

    /** One version of a note or other subject, and why it is told. */
    public record Item(String id, String version, String why) {
        public static Item of(Note note, String why) {
            return new Item(note.id(), Shown.version(note), why);
        }
    }

    /** The tag that attributes a note: its id, kind, date and the session that it came from. */
    public static String label(Note note) {
        String session = note.kind() == Kind.SESSION || note.session().isEmpty()
                ? ""
                : ", session "
                        + note.session().substring(0, Math.min(8, note.session().length()));
        return "[" + note.id() + " " + note.kind() + ", " + Dates.day(note.updated()) + Text.oneLine(session) + "]";
    }

    /** Indented, so that stored lines cannot pass for items or headings of the message. */
    public static String quote(String text) {
        return Text.printable(text)
                .lines()
                .filter(line -> !line.isBlank())
                .map(String::stripTrailing)
                .collect(joining("\n  "));
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    public Message and(Message other) {
        if (isEmpty() || other.isEmpty()) return isEmpty() ? other : this;
        return new Message(
                text + "\n" + other.text(),
                Stream.concat(items.stream(), other.items().stream()).toList());
    }
}
