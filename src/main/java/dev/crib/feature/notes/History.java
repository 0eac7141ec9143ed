package dev.crib.feature.notes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Change;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Shelf;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps the version that an edit by hand, or a deletion, has replaced. This is the machine's own history, and never
 * syncs.
 */
public final class History {
    private static final int VERSIONS_KEPT = 20;
    private static final int MOST_AT_ONCE = 500;

    private History() {}

    public static void keep(NoteStore store, Catalog catalog, List<Change> changes) {
        changes.stream()
                .flatMap(History::replaced)
                .filter(old -> old.isLive() && !old.isForeign() && Kind.KEPT_CURRENT.contains(old.kind()))
                .limit(MOST_AT_ONCE)
                .forEach(old -> keep(store, catalog, old));
    }

    /** A note's earlier versions, the latest first. */
    public static List<Note> of(Catalog catalog, NoteId id) {
        return catalog.stream(Filter.ANY.id(id).shelves(Set.of(Shelf.REPLACED)))
                .sorted(comparing(Note::archivedAt).reversed())
                .toList();
    }

    private static Stream<Note> replaced(Change change) {
        return change.before().stream().filter(old -> change.after().stream().noneMatch(now -> isSame(now, old)));
    }

    private static void keep(NoteStore store, Catalog catalog, Note old) {
        if (catalog.stream(Filter.ANY.id(old.id())).anyMatch(version -> isSame(version, old))) return;
        store.change(tx -> {
            if (store.tombstones().holds(old.id())
                    || !Files.isDirectory(store.folder(old.scope()))
                    || wasJustArchived(store, old)) return;
            FrontMatter version = old.content().with(Keys.ID, old.id().value());
            tx.keepVersion(old.location(), version.render().getBytes(UTF_8));
            of(catalog, old.id()).stream().skip(VERSIONS_KEPT - 1).forEach(oldest -> tx.destroy(oldest.path()));
        });
    }

    /** Within the last minute, which the index may not have seen yet. */
    private static boolean wasJustArchived(NoteStore store, Note note) {
        String recently = Dates.fileStamp(store.now().minusSeconds(60));
        return Stream.of(Shelf.values())
                .flatMap(shelf -> Io.list(store.archiveFolder(note.scope(), shelf)).stream())
                .filter(time -> Io.name(time).compareTo(recently) > 0)
                .flatMap(time -> store.read(time.resolve(note.location().name())).stream())
                .anyMatch(version -> isSame(version.redacted(), note));
    }

    private static boolean isSame(Note first, Note second) {
        return first.gist().equals(second.gist());
    }
}
