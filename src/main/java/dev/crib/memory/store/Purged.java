package dev.crib.memory.store;

import java.util.Optional;
import java.util.Set;

/** What a purge has destroyed. Whatever keeps a copy of text outside the notes drops its copies of these. */
public record Purged(Set<NoteId> notes, Optional<Scope> project) {
    public boolean includes(Scope scope) {
        return project.equals(Optional.of(scope));
    }
}
