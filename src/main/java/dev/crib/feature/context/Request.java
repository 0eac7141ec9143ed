package dev.crib.feature.context;

import dev.crib.feature.capture.Summary;
import dev.crib.feature.notes.Drift;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Workplace;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Whom to brief.
 *
 * @param session the session that is briefed, or ""
 * @param known the versions that its context already holds
 * @param own after a compaction, what this session has come to so far
 */
public record Request(
        Workplace site,
        String session,
        int tokens,
        Map<String, String> known,
        Optional<Summary> own,
        List<Note> recurring,
        List<Reminder> reminders,
        Drift survey,
        WorkState state,
        boolean concise) {
    boolean isNew(Note note) {
        return !known.containsKey(note.id()) || !Shown.version(note).equals(known.get(note.id()));
    }

    int share(double part) {
        return (int) (tokens * part);
    }
}
