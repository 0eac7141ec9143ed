package dev.crib.feature.capture;

import dev.crib.base.text.FrontMatter;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Transaction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes notes that Crib has detected. Their ids come from what was detected, so detecting twice counts once. */
record Detected(Transaction tx, Catalog catalog, Scope project) {
    List<Scope> scopes() {
        return List.of(project, Scope.GLOBAL);
    }

    Path file(Kind kind, NoteId id) {
        return tx.store().folder(project).resolve(kind.folder(), kind + "-" + id + ".md");
    }

    /** Also true if it has been forgotten or purged, which must last. */
    boolean isKnown(Kind kind, NoteId id) {
        return Files.exists(file(kind, id))
                || catalog.holds(id)
                || tx.store().tombstones().holds(id);
    }

    Note write(Kind kind, NoteId id, FrontMatter content) {
        return tx.put(file(kind, id), content.with(Keys.DETECTED, true));
    }
}
