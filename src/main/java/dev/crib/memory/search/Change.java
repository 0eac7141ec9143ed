package dev.crib.memory.search;

import dev.crib.memory.store.Note;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** A note's file as the index had it, and as it is now. In a {@code rebuild}, what it had is unknown. */
public record Change(Path path, Optional<Note> before, Optional<Note> after, boolean rebuild) {
    /** One change for each file, from how it was before the first of these to how it is after the last. */
    public static Collection<Change> net(List<Change> changes) {
        var byFile = new LinkedHashMap<Path, Change>();
        changes.forEach(change -> byFile.merge(
                change.path, change, (first, last) -> new Change(first.path, first.before, last.after, first.rebuild)));
        byFile.values().removeIf(change -> change.before.isEmpty() && change.after.isEmpty());
        return byFile.values();
    }

    /** The note as it was last seen. */
    public Note note() {
        return after.or(() -> before).orElseThrow();
    }
}
