package dev.crib.memory.search;

import dev.crib.base.text.Text;
import dev.crib.memory.store.Bookmark;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Mentions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Which notes are wanted. Each method narrows it further. */
public record Filter(Map<String, Set<String>> allowed, Set<Mark> required, Set<Mark> excluded, long from, long until) {
    public static final Filter ANY = new Filter(Map.of(), Set.of(), Set.of(), Long.MIN_VALUE, Long.MAX_VALUE);

    /** Every note that search can find. */
    public static final Filter SEARCHABLE = ANY.shelves(Shelf.SEARCHABLE);

    public static final Filter LIVE = ANY.shelves(Set.of(Shelf.LIVE));

    /** A plain fact about a note, worked out when it is indexed. */
    public enum Mark {
        NOTE(_ -> true),
        FOREIGN(Note::isForeign),
        PROFILE(Note::isProfile),
        ON_BRANCH(note -> !note.overlay().isEmpty()),
        CANDIDATE(Note::isCandidate),
        DONE(Note::isDone),
        OPEN_TODO(note -> !note.openTodos().isEmpty()),
        OPEN_TODOS(note -> note.openTodos().size() > 1),
        UNATTENDED(note -> note.get(Keys.UNATTENDED)),
        UNREAD(note -> note.kind() == Kind.SESSION && Bookmark.isUnread(note.content())),
        DETECTED(note -> note.get(Keys.DETECTED)),
        ABOUT_AN_ERROR(note -> !note.get(Keys.SIGNATURE).isEmpty()),
        FOR_SUBAGENTS(note -> !note.get(Keys.AGENTS).isEmpty()),
        NAMES_FILES(note -> note.kind() != Kind.SESSION && !Mentions.files(note).isEmpty()),
        TRIGGERED(note ->
                !note.get(Keys.TRIGGERS).isEmpty() || !note.get(Keys.FILES).isEmpty());

        @SuppressWarnings("ImmutableEnumChecker")
        final Predicate<Note> test;

        Mark(Predicate<Note> test) {
            this.test = test;
        }
    }

    public Filter scopes(Collection<Scope> scopes) {
        return among(Documents.SCOPE, scopes);
    }

    public Filter scope(Scope scope) {
        return scopes(Set.of(scope));
    }

    public Filter kinds(Collection<Kind> kinds) {
        return among(Documents.KIND, kinds);
    }

    public Filter kind(Kind kind) {
        return kinds(Set.of(kind));
    }

    public Filter shelves(Collection<Shelf> shelves) {
        return among(Documents.SHELF, shelves);
    }

    public Filter topic(String topic) {
        return among(Documents.TOPIC, Set.of(Text.slug(topic)));
    }

    /** In any letter case. */
    public Filter titled(String title) {
        return among(Documents.EXACT_TITLE, Set.of(Text.lower(Text.line(title, 200))));
    }

    public Filter signature(String signature) {
        return among(Documents.SIGNATURE, Set.of(signature));
    }

    /** Written on one of these branches, whether or not it belongs to that branch alone. */
    public Filter branches(Collection<String> branches) {
        return among(Documents.BRANCH, branches);
    }

    public Filter ids(Collection<NoteId> ids) {
        return among(Documents.ID, ids);
    }

    public Filter id(NoteId id) {
        return ids(Set.of(id));
    }

    /** Made from one of these notes, or citing one. */
    public Filter derivedFrom(Collection<NoteId> ids) {
        return among(Documents.SOURCE, ids);
    }

    public Filter with(Mark... marks) {
        return new Filter(allowed, union(required, marks), excluded, from, until);
    }

    public Filter without(Mark... marks) {
        return new Filter(allowed, required, union(excluded, marks), from, until);
    }

    public Filter since(Instant time) {
        return new Filter(allowed, required, excluded, Math.max(from, time.toEpochMilli()), until);
    }

    public Filter before(Instant time) {
        return new Filter(allowed, required, excluded, from, Math.min(until, time.toEpochMilli() - 1));
    }

    Filter among(String field, Collection<?> values) {
        var terms = new HashSet<String>();
        for (Object value : values) terms.add(value.toString());
        var changed = new HashMap<>(allowed);
        Set<String> before = changed.put(field, terms);
        if (before != null) terms.retainAll(before);
        return new Filter(changed, required, excluded, from, until);
    }

    boolean isDated() {
        return from != Long.MIN_VALUE || until != Long.MAX_VALUE;
    }

    boolean covers(long updated) {
        return from <= updated && updated <= until;
    }

    private static Set<Mark> union(Set<Mark> marks, Mark... more) {
        var all = EnumSet.noneOf(Mark.class);
        all.addAll(marks);
        Collections.addAll(all, more);
        return all;
    }
}
