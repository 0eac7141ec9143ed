package dev.crib.memory.store;

import dev.crib.base.text.Text;
import java.util.Set;

/** Whether a note is current, or why it is in the archive. */
public enum Shelf {
    LIVE,
    /** Finished or idle: out of the briefing, but search still finds it. */
    STALE,
    FORGOTTEN,
    SUPERSEDED,
    /** An earlier version of a note that was rewritten. */
    REPLACED;

    public static final Set<Shelf> SEARCHABLE = Set.of(LIVE, STALE);

    @Override
    public String toString() {
        return Text.lower(name());
    }
}
