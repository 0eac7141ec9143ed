package dev.crib.feature.capture;

import dev.crib.base.text.FrontMatter;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Transaction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The lessons that Crib has detected. Their ids come from their signatures, so detecting twice counts once. */
record Detected(Transaction tx, Catalog catalog, Scope project) {
    List<Scope> scopes() {
        return List.of(project, Scope.GLOBAL);
    }

    NoteId newId(String signature) {
        return NoteId.derived(project + signature);
    }

    /** The lesson with this signature, even if it has been forgotten or purged, which must last. */
    Optional<NoteId> known(String signature) {
        return catalog.stream(Filter.SEARCHABLE.scopes(scopes()).signature(signature))
                .map(Note::id)
                .findFirst()
                .or(() -> Optional.of(newId(signature))
                        .filter(id -> Files.exists(file(id))
                                || catalog.holds(id)
                                || tx.store().tombstones().holds(id)));
    }

    /** The lesson, while it is live and nobody has reworded it. */
    Optional<Note> own(NoteId id) {
        return tx.store().read(file(id)).filter(note -> note.provenance().origin() == Origin.TOOL);
    }

    Note write(NoteId id, FrontMatter content) {
        return tx.put(file(id), content.with(Keys.DETECTED, true));
    }

    private Path file(NoteId id) {
        return tx.store().folder(project).resolve(Kind.LESSON.folder(), Kind.LESSON + "-" + id + ".md");
    }
}
