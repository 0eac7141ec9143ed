package dev.crib.feature.reflect;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.crib.agent.SessionId;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Bookmark;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.EntryType;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A project's history that no model has read. Only what is recorded and live is ever part of it. */
public record Unread(NoteStore store, Memory memory, Predicate<Note> ready) {
    /** With the instructions and the notes, a pack stays within what an agent's shell passes on whole. */
    static final int ROOM = 16_800;

    /** {@code packs} and {@code tokens} are estimates. */
    public record Size(int sessions, int packs, long tokens) {
        public static final Size NONE = new Size(0, 0, 0);

        public Size plus(Size other) {
            return new Size(sessions + other.sessions, packs + other.packs, tokens + other.tokens);
        }
    }

    /** The oldest. A session is split only where it would otherwise leave much of the pack empty. */
    public Pack next() {
        int room = ROOM;
        var candidates = new ArrayList<Note>();
        for (Note candidate : candidates()) {
            int length = Pack.lineOf(candidate).length();
            if (length > room) break;
            candidates.add(candidate);
            room -= length;
        }
        var stretches = new ArrayList<Pack.Stretch>();
        for (Iterator<Pack.Stretch> unread = stretches().iterator(); unread.hasNext(); ) {
            Pack.Stretch whole = unread.next();
            int length = textOf(whole).length();
            if (length > room) {
                if (room > ROOM / 4) stretches.add(opening(whole, room));
                break;
            }
            stretches.add(whole);
            room -= length;
        }
        return new Pack(memory.place().project(), stretches, candidates);
    }

    public Size size() {
        List<String> sessions = stretches().map(Unread::textOf).toList();
        String all = String.join("", sessions)
                + candidates().stream().map(Note::text).collect(joining());
        int packs = Math.ceilDiv(all.length(), ROOM * 9 / 10);
        return new Size(sessions.size(), packs, Text.tokens(all) + (long) packs * Request.TOKENS_BESIDES_EVIDENCE);
    }

    /** The pack again, without what has been read, forgotten or purged since. */
    Pack reopen(Pack.Receipt receipt) {
        Set<String> purged = store.tombstones().records();
        var stretches = new ArrayList<Pack.Stretch>();
        for (Pack.Span span : receipt.spans()) {
            memory.catalog()
                    .newest(memory.project().kind(Kind.SESSION).id(span.session()))
                    .flatMap(session -> stretch(session, Optional.of(span.until()), purged))
                    .filter(stretch -> stretch.after().equals(span.after()))
                    .ifPresent(stretches::add);
        }
        List<Note> candidates = candidates().stream()
                .filter(note -> receipt.candidates().contains(note.id()))
                .toList();
        return new Pack(memory.place().project(), stretches, candidates);
    }

    /** Makes all of the history unread. */
    public void rewind() {
        Filter sessions = memory.project().kind(Kind.SESSION);
        for (Note session : memory.catalog().notes(sessions)) {
            Conversation conversation = Conversation.readEnds(Conversation.fileOf(session));
            if (conversation.length() > 0 && !Bookmark.in(session.content()).equals(Bookmark.START))
                store.change(tx -> tx.update(session, content -> Bookmark.START.into(content, conversation)));
        }
    }

    private List<Note> candidates() {
        return memory.catalog().stream(memory.project().with(Filter.Mark.CANDIDATE, Filter.Mark.DETECTED))
                .filter(note -> Files.exists(note.path()))
                .sorted(comparing(Note::created))
                .toList();
    }

    private Stream<Pack.Stretch> stretches() {
        Set<String> purged = store.tombstones().records();
        List<Note> sessions = memory.catalog().stream(memory.project().with(Filter.Mark.UNREAD))
                .filter(ready)
                .sorted(comparing(Note::created).thenComparing(Note::id))
                .toList();
        return sessions.stream().flatMap(session -> stretch(session, Optional.empty(), purged).stream());
    }

    /** From the files, which the index may be behind. */
    private Optional<Pack.Stretch> stretch(Note indexed, Optional<Bookmark> end, Set<String> purged) {
        Note session = store.read(indexed.path()).map(Note::redacted).orElse(null);
        if (session == null) return Optional.empty();
        Conversation conversation = Conversation.of(session);
        Bookmark after = Bookmark.in(session.content());
        List<Conversation.Entry> following = after.following(conversation);
        int later = end.map(until -> until.following(conversation).size()).orElse(0);
        List<Conversation.Entry> entries = following.stream()
                .limit(Math.max(0, following.size() - later))
                .filter(entry -> !entry.type().isTitle())
                .toList();
        if (entries.isEmpty() || !after.hasUnread(conversation)) return Optional.empty();
        SessionId id = session.provenance()
                .session()
                .orElseGet(() -> new SessionId(session.id().value()));
        List<Line> lines = Excerpts.of(id, without(purged, entries));
        return Optional.of(new Pack.Stretch(
                session, conversation, after, new Bookmark(entries.getLast().record()), lines));
    }

    /** A reply goes with its prompt, since it often says the same back. */
    private static List<Conversation.Entry> without(Set<String> purged, List<Conversation.Entry> entries) {
        var kept = new ArrayList<Conversation.Entry>();
        boolean inPurgedTurn = false;
        for (Conversation.Entry entry : entries) {
            boolean gone = purged.contains(entry.record());
            if (entry.type().isTyped() || entry.type() == EntryType.ANSWER) inPurgedTurn = gone;
            if (!gone && !(inPurgedTurn && entry.type() == EntryType.CLAUDE)) kept.add(entry);
        }
        return kept;
    }

    /** It ends on the person's words if it can, so that none of those loses what led to it. */
    private static Pack.Stretch opening(Pack.Stretch whole, int room) {
        int count = 0;
        for (int left = room - Pack.heading(whole).length();
                (left -= whole.lines().get(count).length()) >= 0; ) count++;
        List<Line> fitting = whole.lines().subList(0, count);
        int prompt =
                fitting.stream().map(line -> line.quote().isPersons()).toList().lastIndexOf(true);
        List<Line> lines = prompt < count / 2 ? fitting : fitting.subList(0, prompt + 1);
        var until = new Bookmark(lines.getLast().quote().record());
        return new Pack.Stretch(whole.session(), whole.conversation(), whole.after(), until, lines);
    }

    private static String textOf(Pack.Stretch stretch) {
        return Pack.heading(stretch)
                + stretch.lines().stream()
                        .map(line -> line.render(line.shortId()))
                        .collect(joining());
    }
}
