package dev.crib.feature.notes;

import dev.crib.base.system.Setting;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Message;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Machine;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Workplace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Work handed from one session to others: one file each, pending until it is closed or expires. */
public final class Handoffs {
    private final NoteStore store;

    public Handoffs(NoteStore store) {
        this.store = store;
    }

    public Note write(Workplace site, Author author, String text, int days) {
        String clean = Redactor.redact(text);
        return store.create(
                site.project(),
                "",
                author.draft(Kind.HANDOFF, Note.titleOf(clean), clean)
                        .with("machine", Machine.id(store))
                        .with("expires", Instant.now().plus(Duration.ofDays(days))));
    }

    public Note close(Note handoff) {
        return store.update(handoff, content -> content.with("status", Note.DONE));
    }

    /** Newest first. */
    public static List<Note> pending(Catalog catalog, Workplace site) {
        return catalog
                .notes(Filter.LIVE.scopes(site.scopes()).kind(Kind.HANDOFF).marked(Filter.Mark.NOT_DONE), 100)
                .stream()
                .filter(note -> isPending(note) && !isOvertaken(catalog, note))
                .toList();
    }

    public static boolean isContinuation(Note handoff) {
        return handoff.content().flag("continuation");
    }

    /** A continuation has served once a later conversation on its branch has been recorded. */
    private static boolean isOvertaken(Catalog catalog, Note handoff) {
        return isContinuation(handoff)
                && catalog
                        .notes(
                                Filter.LIVE
                                        .scope(handoff.scope())
                                        .kind(Kind.SESSION)
                                        .branch(handoff.branch())
                                        .marked(Filter.Mark.ATTENDED),
                                3)
                        .stream()
                        .anyMatch(session -> session.created().isAfter(handoff.updated()));
    }

    public static boolean isPending(Note handoff) {
        Instant expires = handoff.content()
                .time("expires")
                .orElseGet(
                        () -> handoff.updated().plus(Duration.ofDays(Long.parseLong(Setting.HANDOFF_DAYS.fallback))));
        return handoff.isLive() && !handoff.isDone() && expires.isAfter(Instant.now());
    }

    public static boolean isForBranch(Note handoff, String branch) {
        return handoff.branch().isEmpty() || handoff.branch().equals(branch);
    }

    /** One line that says where to find it. */
    public static String pointer(Note handoff) {
        return Message.label(handoff)
                + (handoff.branch().isEmpty() ? " " : " on branch " + Text.line(handoff.branch(), 80) + ": ")
                + handoff.title();
    }
}
