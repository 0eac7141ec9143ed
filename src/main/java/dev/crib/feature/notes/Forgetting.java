package dev.crib.feature.notes;

import static dev.crib.memory.search.Filter.Mark.FOREIGN;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.crib.base.text.Body;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Change;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Citations;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Provenance;
import dev.crib.memory.store.Quote;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Transaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Forgets notes together with what was made from them, and brings them back together. */
public final class Forgetting {
    private static final Filter FORGOTTEN = Filter.ANY.shelves(Set.of(Shelf.FORGOTTEN));

    private Forgetting() {}

    /** Returns them and then all that went with them. Another machine's version stays: it may be the one to keep. */
    public static List<Note> forget(Transaction tx, Catalog catalog, List<Note> notes) {
        Set<NoteId> going = notes.stream().map(Note::id).collect(toSet());
        Predicate<NoteId> stays = id -> !going.contains(id) && catalog.count(Filter.SEARCHABLE.id(id)) > 0;
        // What was said in another session too does not depend on this one.
        List<Note> all = withDerived(
                catalog,
                Filter.SEARCHABLE,
                notes,
                from -> from.quotes().stream().map(Quote::source).anyMatch(stays)
                        ? Stream.empty()
                        : from.madeFrom().stream());
        all.stream().filter(note -> note.shelf() != Shelf.FORGOTTEN).forEach(note -> tx.archive(note, Shelf.FORGOTTEN));
        return all;
    }

    public static List<Note> restore(Transaction tx, Catalog catalog, Note archived) {
        return withDerived(catalog, FORGOTTEN, List.of(archived), from -> from.madeFrom().stream()).stream()
                .filter(note -> note.archivedAt().equals(archived.archivedAt()))
                .map(tx::restore)
                .toList();
    }

    /** Takes forgotten notes' lines out of diary entries and reports, whichever of the two has changed or arrived. */
    public static void strikeFromDigests(NoteStore store, Catalog catalog, List<Change> changes) {
        Set<NoteId> named = changes.stream()
                .flatMap(change -> change.after().stream())
                .flatMap(note -> note.shelf() == Shelf.FORGOTTEN ? Stream.of(note.id()) : Citations.in(note))
                .collect(toSet());
        if (named.isEmpty()) return;
        Set<NoteId> forgotten =
                catalog.stream(FORGOTTEN.ids(named)).map(Note::id).collect(toCollection(HashSet::new));
        catalog.stream(Filter.SEARCHABLE.ids(forgotten)).map(Note::id).forEach(forgotten::remove);
        for (Note digest : catalog.notes(Filter.SEARCHABLE.kinds(Kind.DIGESTS).derivedFrom(forgotten))) {
            store.change(tx -> store.read(digest.path()).ifPresent(current -> {
                Set<String> own =
                        current.body().section(Body.REFLECTION).lines().collect(toSet());
                Predicate<String> cites = line -> Citations.in(line).anyMatch(forgotten::contains);
                dropLines(tx, current, cites.and(not(own::contains)));
            }));
        }
    }

    /** A section that this empties goes too. */
    static void dropLines(Transaction tx, Note digest, Predicate<String> doomed) {
        if (digest.text().lines().noneMatch(doomed)) return;
        tx.update(digest, content -> {
            var rest = new Body(content.body().lines().filter(not(doomed)).collect(joining("\n")));
            var filled = rest.sections().stream()
                    .filter(section -> !section.content().isEmpty());
            return content.withBody(Body.of(filled.toList()).text());
        });
    }

    /** The notes, followed by those among the filter's that descend from them. */
    static List<Note> withDerived(
            Catalog catalog, Filter among, Collection<Note> notes, Function<Provenance, Stream<NoteId>> sources) {
        var all = new ArrayList<>(notes);
        Set<NoteId> ids = notes.stream().map(Note::id).collect(toCollection(HashSet::new));
        for (int known = 0; known < all.size(); ) {
            known = all.size();
            catalog.stream(among.derivedFrom(ids).without(FOREIGN))
                    .filter(note -> sources.apply(note.provenance()).anyMatch(ids::contains) && ids.add(note.id()))
                    .forEach(all::add);
        }
        return all;
    }
}
