package dev.crib.memory.store;

import dev.crib.base.text.FrontMatter;
import java.time.Instant;
import java.util.Optional;

/** Who is writing, from where, and when. */
public record Author(Provenance provenance, String branch, Instant time) {
    public static Author unattached(Origin origin, Instant time) {
        return new Author(Provenance.by(origin, Optional.empty()), "", time);
    }

    /** The start of a new note's file. */
    public FrontMatter draft(NoteId id, Kind kind, String title, String text) {
        FrontMatter head = FrontMatter.empty()
                .with(Keys.ID, id.value())
                .with(Keys.KIND, Optional.of(kind))
                .with(Keys.TITLE, title)
                .at(Keys.CREATED, time)
                .at(Keys.UPDATED, time);
        return provenance.into(head).with(Keys.BRANCH, branch).withBody(text);
    }

    /** The note in this author's words. */
    public FrontMatter reword(Note note, String text) {
        FrontMatter adopted = note.provenance().adoptedBy(provenance.origin()).into(note.content());
        return adopted.with(Keys.DETECTED, false).at(Keys.UPDATED, time).withBody(text);
    }
}
