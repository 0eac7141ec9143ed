package dev.crib.memory.search;

import dev.crib.base.text.Text;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Shelf;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Which notes are wanted. A field that is not restricted allows every value. */
public record Filter(Map<String, Set<String>> allowed, long from, long until) {
    /** Every note that search can find. */
    public static final Filter SEARCHABLE =
            new Filter(Map.of(), Long.MIN_VALUE, Long.MAX_VALUE).shelves(Shelf.SEARCHABLE);

    public static final Filter LIVE = SEARCHABLE.shelves(Set.of(Shelf.LIVE));
    public static final Filter ANY = SEARCHABLE.shelves(Set.of());

    /** A property that is worked out when a note is indexed. */
    public enum Mark {
        NOTE(_ -> true),
        OPEN_TODO(note -> !note.openTodos().isEmpty()),
        NOT_DONE(note -> !note.isDone()),
        ATTENDED(note -> !note.content().flag("unattended")),
        CANDIDATE(note -> note.isCandidate()),
        CONFIRMED(note -> !note.isCandidate()),
        CONFLICT(note -> !note.content().text("conflict_of").isEmpty()),
        CURATED(note -> !note.place().foreign() && !note.content().flag("detected")),
        NAMES_FILES(note -> Kind.SESSION != note.kind()
                && !note.place().foreign()
                && !note.content().flag("detected")
                && !note.files().isEmpty()),
        IN_OVERLAY(note -> !note.place().overlay().isEmpty()),
        DETECTED(note -> note.content().flag("detected")),
        TRIGGERED(note -> !note.content().list("triggers").isEmpty()
                || !note.content().list("files").isEmpty()),
        /** Claude Code loads its own memory, me.md has a place of its own, and a detected lesson waits for its error. */
        BRIEFABLE(note -> !note.place().foreign()
                && !note.place().isMe()
                && !note.isCandidate()
                && note.content().text("signature").isEmpty());

        @SuppressWarnings("ImmutableEnumChecker")
        final Predicate<Note> test;

        Mark(Predicate<Note> test) {
            this.test = test;
        }
    }

    public Filter scopes(Collection<String> scopes) {
        return with(Documents.SCOPE, scopes);
    }

    public Filter scope(String scope) {
        return scopes(Set.of(scope));
    }

    public Filter kinds(Collection<Kind> kinds) {
        return with(Documents.KIND, kinds.stream().map(Kind::name).toList());
    }

    public Filter kind(Kind kind) {
        return kinds(Set.of(kind));
    }

    public Filter shelves(Collection<Shelf> shelves) {
        return with(Documents.SHELF, shelves.stream().map(Shelf::name).toList());
    }

    public Filter topic(String topic) {
        return with(Documents.TOPIC, Set.of(Text.slug(topic)));
    }

    public Filter titled(String title) {
        return with(Documents.EXACT_TITLE, Set.of(Text.lower(title)));
    }

    public Filter signature(String signature) {
        return with(Documents.SIGNATURE, Set.of(signature));
    }

    /** Leaves out other branches' overlays. */
    public Filter overlay(String branch) {
        return with(Documents.OVERLAY, List.of("", NoteLocation.overlayOf(branch)));
    }

    public Filter branch(String branch) {
        return with(Documents.BRANCH, Set.of(branch));
    }

    public Filter ids(Collection<String> ids) {
        return with(Documents.ID, ids.isEmpty() ? Set.of("") : ids);
    }

    public Filter marked(Mark mark) {
        return with(Documents.MARK, Set.of(mark.name()));
    }

    public Filter since(Instant time) {
        return new Filter(allowed, time.toEpochMilli(), until);
    }

    public Filter before(Instant time) {
        return new Filter(allowed, from, time.toEpochMilli() - 1);
    }

    private Filter with(String field, Collection<String> values) {
        var changed = new HashMap<>(allowed);
        if (values.isEmpty()) changed.remove(field);
        else changed.put(field, Set.copyOf(values));
        return new Filter(changed, from, until);
    }

    Filter notesAndParts() {
        return allowed.containsKey(Documents.MARK) ? this : with(Documents.MARK, Documents.BLOCK_ENDS);
    }

    Filter notesOnly() {
        return allowed.containsKey(Documents.MARK) ? this : marked(Mark.NOTE);
    }

    boolean isDated() {
        return from != Long.MIN_VALUE || until != Long.MAX_VALUE;
    }

    boolean covers(long updated) {
        return from <= updated && updated <= until;
    }
}
