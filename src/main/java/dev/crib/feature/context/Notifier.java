package dev.crib.feature.context;

import static java.util.function.Predicate.not;

import dev.crib.agent.SessionId;
import dev.crib.base.system.Io;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Message.Item;
import dev.crib.feature.context.Notice.ManyChanged;
import dev.crib.feature.context.Notice.NoteChanged;
import dev.crib.memory.search.Change;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.LiveSessions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Workplace;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Posts each changed note to the mailbox of every live session that it concerns. */
public record Notifier(LiveSessions live, Mailboxes mailboxes, Function<Workplace, Memory> memories) {
    private static final int MOST_AT_ONCE = 30;
    private static final int LONGEST_TEXT = 100_000;

    /** File times lag the clock by a tick. */
    private static final Duration TICK = Duration.ofMillis(50);

    public void announce(List<Change> changes) {
        List<Change> news = news(changes, mailboxes.store().now());
        if (news.isEmpty()) return;
        var modified = new HashMap<Path, Instant>();
        for (LiveSession session : live.all()) {
            Memory memory = memories.apply(session.place());
            List<Change> own = news.stream()
                    .filter(change -> memory.applies(change.note()) && isNewTo(session, change, modified))
                    .toList();
            if (own.isEmpty() || live.isOver(session)) continue;
            Predicate<Change> isHandoff = change -> change.note().kind() == Kind.HANDOFF;
            int notes = (int) own.stream().filter(not(isHandoff)).count();
            if (notes > MOST_AT_ONCE) {
                Notice waiting =
                        mailboxes.peek(session.id(), ManyChanged.SUBJECT).orElse(null);
                int earlier = waiting instanceof ManyChanged(int count) ? count : 0;
                mailboxes.post(session.id(), new ManyChanged(earlier + notes));
            }
            for (Change change : own) if (notes <= MOST_AT_ONCE || isHandoff.test(change)) post(session.id(), change);
        }
    }

    /** One change a note, so that a move is no news; and only where what it says has changed. */
    private static List<Change> news(List<Change> changes, Instant now) {
        var byId = new LinkedHashMap<NoteId, Change>();
        for (Change change : Change.net(changes)) {
            Optional<Note> before = change.before().filter(note -> isAnnounced(note, now));
            Optional<Note> after = change.after().filter(note -> isAnnounced(note, now));
            if (before.isEmpty() && after.isEmpty()) continue;
            var told = new Change(change.path(), before, after, change.rebuild());
            byId.merge(told.note().id(), told, Notifier::joined);
        }
        byId.values().removeIf(change -> text(change.before()).equals(text(change.after())));
        return byId.values().stream().flatMap(Notifier::byNote).toList();
    }

    /** A notice is withdrawn by its note's id, so a file that comes to hold another note is two changes. */
    private static Stream<Change> byNote(Change change) {
        if (change.before().stream()
                .allMatch(old -> old.id().equals(change.note().id()))) return Stream.of(change);
        return Stream.of(
                new Change(change.path(), change.before(), Optional.empty(), change.rebuild()),
                new Change(change.path(), Optional.empty(), change.after(), change.rebuild()));
    }

    private static Change joined(Change first, Change last) {
        return new Change(
                last.path(), first.before().or(last::before), last.after().or(first::after), first.rebuild());
    }

    private static boolean isAnnounced(Note note, Instant now) {
        boolean record =
                note.kind() == Kind.SESSION || Kind.DIGESTS.contains(note.kind()) || note.get(Keys.CONTINUATION);
        return note.isLive()
                && !record
                && !note.isCandidate()
                && (note.kind() != Kind.HANDOFF || note.isPendingAt(now));
    }

    private static boolean isNewTo(LiveSession session, Change change, Map<Path, Instant> modified) {
        Note note = change.note();
        boolean distilled = note.provenance().isDistilled();
        // A lesson that nobody wrote waits for its error.
        if (note.kind() == Kind.LESSON && (note.get(Keys.DETECTED) || distilled)) return false;
        if (change.after().isEmpty()) return !note.isDone();
        if (change.before().isPresent()) return true;
        // The index meets old files too: when it is rebuilt, and when a project's folder first becomes known.
        boolean old = (change.rebuild() || note.isForeign())
                && modified.computeIfAbsent(note.path(), Io::modified)
                        .isBefore(session.started().minus(TICK));
        return !old && !((note.kind() == Kind.HANDOFF || distilled) && note.isFrom(Optional.of(session.id())));
    }

    private void post(SessionId session, Change change) {
        Note note = change.note();
        String subject = note.id().value();
        String after = text(change.after());
        String before = mailboxes.peek(session, subject).orElse(null) instanceof NoteChanged waiting
                ? waiting.before()
                : text(change.before());
        String version = change.after().map(now -> Item.of(now, "").version()).orElse(Item.GONE);
        boolean handoff = note.kind() == Kind.HANDOFF;
        String label = note.label()
                + (note.isForeign() ? " " + Text.oneLine(note.location().name()) : "");
        Notice notice = handoff
                ? new Notice.HandedOff(subject, version, note.label(), after, note.branch(), note.pointer())
                : new NoteChanged(subject, version, label, note.title(), before, after);
        if (before.equals(after) || (handoff && after.isEmpty())) mailboxes.withdraw(session, subject);
        else mailboxes.post(session, notice);
    }

    private static String text(Optional<Note> note) {
        return note.map(known -> Text.clip(known.gist(), LONGEST_TEXT) + (known.isDone() ? "\n(done)" : ""))
                .orElse("");
    }
}
