package dev.crib.feature.context;

import dev.crib.agent.SessionId;
import dev.crib.base.text.Ids;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import java.util.List;
import java.util.stream.Stream;

/** Text for an agent, and the items that it tells of. */
public record Message(String text, List<Item> items) {
    public static final Message NONE = new Message("", List.of());

    /** One version of a note or other subject, and why it is told. */
    public record Item(String subject, String version, String why) {
        static final String GONE = "gone";

        /** Its version changes when what it says does. A session's record counts as one version, however it grows. */
        public static Item of(Note note, String why) {
            String version = note.kind() == Kind.SESSION ? "any" : Ids.hash(note.gist() + "\n" + note.status());
            return new Item(note.id().value(), note.isLive() ? version : GONE, why);
        }

        static Item of(SessionId session, String why) {
            return new Item(NoteId.of(session).value(), "any", why);
        }

        /** A hint is apart from its note, which a briefing may have given long before the moment that it matters. */
        static Item hint(NoteId note, String version, String why) {
            return new Item(note + ".hint", version, why);
        }
    }

    static Message heading(String text) {
        return new Message(text, List.of());
    }

    static Message item(String text, Item item) {
        return new Message("- " + text, List.of(item));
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
