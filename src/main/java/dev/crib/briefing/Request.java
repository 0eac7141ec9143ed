package dev.crib.briefing;

import dev.crib.capture.Summary;
import dev.crib.drift.Survey;
import dev.crib.project.Site;
import dev.crib.state.WorkState;
import dev.crib.store.Note;
import dev.crib.window.Shown;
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
        Site site,
        String session,
        int tokens,
        Map<String, String> known,
        Optional<Summary> own,
        List<Note> recurring,
        List<Reminder> reminders,
        Survey survey,
        WorkState state,
        boolean concise) {
    boolean isNew(Note note) {
        return !known.containsKey(note.id()) || !Shown.version(note).equals(known.get(note.id()));
    }

    int share(double part) {
        return (int) (tokens * part);
    }
}
