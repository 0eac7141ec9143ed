package dev.crib.memory.search;

import dev.crib.memory.store.Note;
import java.nio.file.Path;
import java.util.Optional;

/** A note's file as the index had it, and as it is now. In a {@code rebuild}, what it had is unknown. */
public record Change(Path path, Optional<Note> before, Optional<Note> after, boolean rebuild) {
    /** The note as it was last seen. */
    public Note note() {
        return after.or(() -> before).orElseThrow();
    }
}
