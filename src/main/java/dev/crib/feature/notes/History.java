package dev.crib.feature.notes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Change;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Tombstones;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;

/** Keeps the version that an edit by hand, or a deletion, has replaced. This is the machine's own history, and never syncs. */
public final class History {
    private static final int VERSIONS_KEPT = 20;
    private static final int MOST_AT_ONCE = 500;

    private History() {}

    public static void keep(NoteStore store, Catalog catalog, List<Change> changes) {
        var tombstones = new Tombstones(store);
        changes.stream()
                .flatMap(change ->
                        change
                                .before()
                                .filter(old -> change.after()
                                        .filter(now -> now.gist().equals(old.gist()))
                                        .isEmpty())
                                .stream())
                .filter(old -> old.isLive() && !old.place().foreign() && Todos.KINDS.contains(old.kind()))
                .limit(MOST_AT_ONCE)
                .forEach(old -> {
                    List<Note> versions = catalog.notes(Filter.ANY.ids(Set.of(old.id())));
                    if (versions.stream().anyMatch(version -> version.gist().equals(old.gist()))) return;
                    store.change(() -> {
                        if (tombstones.purged(old.id()).isPresent()
                                || !Files.isDirectory(store.folder(old.scope()))
                                || store.holdsVersion(old)) return;
                        store.keepVersion(
                                old, old.content().with("id", old.id()).render().getBytes(UTF_8));
                        versions.stream()
                                .filter(version -> version.place().shelf() == Shelf.REPLACED)
                                .sorted(comparing(Note::archivedAt).reversed())
                                .skip(VERSIONS_KEPT - 1)
                                .forEach(version -> store.destroy(version.path()));
                    });
                });
    }
}
