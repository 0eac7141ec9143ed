package dev.crib.feature.context;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Handoffs;
import dev.crib.memory.search.Change;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.LiveSessions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Posts each changed note to the mailbox of every live session that it concerns. */
public final class Notifier {
    private static final int MOST_AT_ONCE = 30;
    private static final int LONGEST_TEXT = 100_000;
    /** File times lag the clock by a tick. */
    private static final Duration TICK = Duration.ofMillis(50);

    private final LiveSessions windows;
    private final Mailboxes mailboxes;

    public Notifier(LiveSessions windows, Mailboxes mailboxes) {
        this.windows = windows;
        this.mailboxes = mailboxes;
    }

    public void announce(List<Change> changes) {
        List<Change> news = news(changes);
        if (news.isEmpty()) return;
        var modified = new HashMap<Path, Instant>();
        for (LiveSession window : windows.all()) {
            List<Change> own = news.stream()
                    .filter(change -> concerns(change, window, modified))
                    .toList();
            if (own.isEmpty() || window.isOver()) continue;
            List<Change> notes = own.stream()
                    .filter(change -> change.note().kind() != Kind.HANDOFF)
                    .toList();
            boolean many = notes.size() > MOST_AT_ONCE;
            if (many)
                mailboxes.post(
                        window.session(),
                        "many",
                        Json.object()
                                .put(
                                        "count",
                                        mailboxes
                                                        .peek(window.session(), "many")
                                                        .path("count")
                                                        .asInt()
                                                + notes.size()));
            own.stream()
                    .filter(change -> !many || change.note().kind() == Kind.HANDOFF)
                    .forEach(change -> post(window, change));
        }
    }

    /** One change a note, so that a rename is no news; and only where what it says has changed. */
    private static List<Change> news(List<Change> changes) {
        var byId = new LinkedHashMap<String, Change>();
        for (Change change : changes) {
            Optional<Note> before = change.before().filter(Notifier::isAnnounced);
            Optional<Note> after = change.after().filter(Notifier::isAnnounced);
            if (before.isEmpty() && after.isEmpty()) continue;
            var told = new Change(change.path(), before, after, change.rebuild());
            byId.merge(
                    told.note().id(),
                    told,
                    (a, b) -> new Change(
                            b.path(), a.before().or(b::before), a.after().or(b::after), a.rebuild()));
        }
        return byId.values().stream()
                .filter(change -> !text(change.before()).equals(text(change.after())))
                .toList();
    }

    private static boolean isAnnounced(Note note) {
        boolean record = note.kind() == Kind.SESSION
                || note.kind() == Kind.DIARY
                || note.kind() == Kind.REPORT
                || Handoffs.isContinuation(note);
        return note.isLive()
                && !record
                && !note.isCandidate()
                && (note.kind() != Kind.HANDOFF || Handoffs.isPending(note));
    }

    private static boolean concerns(Change change, LiveSession window, Map<Path, Instant> modified) {
        Note note = change.note();
        if (!window.site().scopes().contains(note.scope())) return false;
        if (!note.place().overlay().isEmpty()
                && !note.place()
                        .overlay()
                        .equals(NoteLocation.overlayOf(window.site().branch()))) return false;
        if (change.after().isEmpty()) return !note.isDone();
        if (change.before().isPresent()) return true;
        // The index meets old files too: when it is rebuilt, and when a project's folder first becomes known.
        boolean old = (change.rebuild() || note.place().foreign())
                && modified.computeIfAbsent(note.path(), Io::modified)
                        .isBefore(window.started().minus(TICK));
        return !old && !(note.kind() == Kind.HANDOFF && note.session().equals(window.session()));
    }

    private void post(LiveSession window, Change change) {
        Note note = change.note();
        String before =
                mailboxes.peek(window.session(), note.id()).path("before").asText(text(change.before()));
        String after = text(change.after());
        if (before.equals(after) || (note.kind() == Kind.HANDOFF && after.isEmpty())) {
            mailboxes.withdraw(window.session(), note.id());
            return;
        }
        ObjectNode notice = Json.object()
                .put("id", note.id())
                .put("version", change.after().map(Shown::version).orElse(Shown.GONE))
                .put(
                        "label",
                        Message.label(note)
                                + (note.place().foreign()
                                        ? " " + Text.oneLine(note.place().name())
                                        : ""))
                .put("title", note.title())
                .put("before", before)
                .put("after", after);
        if (note.kind() == Kind.HANDOFF)
            notice.put("pointer", Handoffs.pointer(note)).put("branch", note.branch());
        mailboxes.post(window.session(), note.id(), notice);
    }

    private static String text(Optional<Note> note) {
        return note.map(known -> Text.clip(known.gist(), LONGEST_TEXT) + (known.isDone() ? "\n(done)" : ""))
                .orElse("");
    }
}
