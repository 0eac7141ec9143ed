package dev.crib.feature.notes;

import static dev.crib.memory.search.Filter.Mark.FOREIGN;
import static java.util.stream.Collectors.toSet;

import dev.crib.base.text.Body;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Index;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.KnownCheckouts;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Provenance;
import dev.crib.memory.store.Purged;
import dev.crib.memory.store.Quote;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Tombstones;
import dev.crib.memory.store.Transaction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Destroys a note, session or project with every copy that Crib holds, and leaves a tombstone. Each of the
 * {@code holders} drops the copies that it keeps outside the notes.
 */
public record Purge(NoteStore store, Index index, KnownCheckouts checkouts, List<Consumer<Purged>> holders) {

    private static final Filter OWN = Filter.ANY.without(FOREIGN);

    /** With their archived versions, their conversations, and all that was made from them. */
    public void notes(Collection<Note> notes) {
        notes.forEach(NoteStore::requireOwn);
        Catalog catalog = index.catalog();
        Filter present = Filter.ANY.shelves(EnumSet.complementOf(EnumSet.of(Shelf.REPLACED)));
        Set<NoteId> ids = Forgetting.withDerived(catalog, present, notes, Provenance::sources).stream()
                .map(Note::id)
                .collect(toSet());
        Predicate<String> namesOne = text -> ids.stream().anyMatch(id -> text.contains(id.value()));
        store.change(tx -> {
            catalog.stream(OWN.kinds(Kind.DIGESTS))
                    .filter(note -> namesOne.test(note.text()))
                    .forEach(note -> Forgetting.dropLines(tx, note, namesOne));
            catalog.stream(OWN.ids(ids))
                    .forEach(version ->
                            destroy(tx, version, notes.stream().map(Note::id).anyMatch(version.id()::equals)));
            catalog.stream(OWN.kinds(Kind.KNOWLEDGE))
                    .filter(note -> !ids.contains(note.id()))
                    .forEach(note -> unquote(tx, note, ids));
        });
        finish(new Purged(ids, Optional.empty()));
    }

    public void project(Scope project) {
        List<Note> notes = index.catalog().notes(OWN.scope(project));
        store.change(tx -> {
            store.tombstones().add(tx, Tombstones.of(project), List.of());
            notes.forEach(note -> destroy(tx, note, false));
            tx.destroy(store.folder(project));
            checkouts.forget(tx, project);
        });
        finish(new Purged(notes.stream().map(Note::id).collect(toSet()), Optional.of(project)));
    }

    /** Applies other machines' purges. A file that was made anew since, under the same name, is another note. */
    public void tombstoned() {
        index.reconcile();
        List<Note> doomed = index.catalog().stream(OWN.ids(store.tombstones().ids()))
                .filter(this::predatesPurge)
                .toList();
        if (!doomed.isEmpty()) notes(doomed);
    }

    /** A note that someone has adopted stays. Its earlier versions and its evidence are still the session's words. */
    private static void unquote(Transaction tx, Note note, Set<NoteId> purged) {
        Provenance from = note.provenance();
        List<Quote> others = from.quotes().stream()
                .filter(quote -> !purged.contains(quote.source()))
                .toList();
        if (from.sources().anyMatch(purged::contains)) {
            tx.destroy(note.path());
            return;
        }
        if (!others.equals(from.quotes())) tx.update(note, from.withQuotes(others)::into);
        if (!from.record().isEmpty()
                && from.session().map(NoteId::of).filter(purged::contains).isPresent()
                && note.body().has(Saver.EVIDENCE))
            tx.update(
                    note,
                    content -> content.withBody(new Body(content.body())
                            .withSection(Saver.EVIDENCE, "")
                            .text()));
    }

    private boolean predatesPurge(Note note) {
        return store.tombstones()
                .purged(note.id())
                .filter(note.created()::isBefore)
                .isPresent();
    }

    /** If the person has {@code chosen} the note itself, no model is shown the records behind it again. */
    private void destroy(Transaction tx, Note note, boolean chosen) {
        Path conversation = Conversation.fileOf(note);
        if (!store.tombstones().holds(note.id()) || Files.exists(conversation)) {
            Stream<String> quoted =
                    note.provenance().quotes().stream().map(Quote::record).filter(_ -> chosen);
            store.tombstones()
                    .add(
                            tx,
                            note.id(),
                            Stream.concat(Conversation.records(conversation).stream(), quoted)
                                    .toList());
        }
        tx.destroy(conversation);
        tx.destroy(note.path());
    }

    /** The notes are gone by now, so the purge cannot be run again: one step that fails must not stop the others. */
    private void finish(Purged purged) {
        if (store.disk().isPreview()) return;
        // Lucene only marks a document as deleted; its words would stay in the files.
        var steps = new ArrayList<>(holders);
        steps.addAll(0, List.of(_ -> store.change(Transaction::deleteLeftovers), _ -> index.rebuild()));
        var failures = new ArrayList<RuntimeException>();
        for (Consumer<Purged> step : steps) {
            try {
                step.accept(purged);
            } catch (RuntimeException e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) throw failures.getFirst();
    }
}
