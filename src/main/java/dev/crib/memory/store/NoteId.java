package dev.crib.memory.store;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.crib.agent.SessionId;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;

/** A note's name in commands. It stays the same when the note moves. */
public record NoteId(@JsonValue String value) implements Comparable<NoteId> {
    public static final NoteId ME = new NoteId("me");

    public static NoteId random() {
        return new NoteId(Ids.random());
    }

    /** The same seed gives the same id on every machine, so what is found twice is kept once. */
    public static NoteId derived(String seed) {
        return new NoteId(Ids.derived(seed));
    }

    /** That of a session's record. It starts as the session's own id does. */
    public static NoteId of(SessionId session) {
        return new NoteId(
                Text.lower(session.start()) + "-" + Ids.hash(session.value()).substring(0, 4));
    }

    @Override
    public int compareTo(NoteId other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
