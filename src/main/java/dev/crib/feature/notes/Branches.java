package dev.crib.feature.notes;

import static dev.crib.memory.search.Filter.Mark.ON_BRANCH;

import dev.crib.base.git.BranchFates;
import dev.crib.base.git.BranchFates.Fate;
import dev.crib.base.git.BranchFates.Merged;
import dev.crib.base.git.BranchFates.Renamed;
import dev.crib.base.git.BranchFates.Replaced;
import dev.crib.base.git.Checkout;
import dev.crib.base.system.Io;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.ChangeSet;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Transaction;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a branch's notes with it: they follow its name and, once it is merged, its decisions and open todos go on. */
public record Branches(NoteStore store) {
    private record Outlook(List<Fate> fates, Map<String, String> tips) {}

    /** What {@link #settle} has yet to act on. */
    public List<Fate> unsettled(Catalog catalog, Workplace place) {
        List<Fate> fates = outlook(catalog, place, Set.of()).fates();
        var left = new ArrayList<>(fates);
        for (Fate fate : fates) {
            if (fate instanceof Replaced && !notes(catalog, place, fate).isEmpty())
                left.removeIf(other -> other.branch().equals(fate.branch()));
        }
        return left;
    }

    /** Moves the notes. Looking again costs nothing until a branch or a note has changed. */
    public List<ChangeSet> settle(Catalog catalog, Workplace place) {
        return settle(catalog, place, Set.of());
    }

    /**
     * A merge that came before a note must not carry it off, so {@code gaining} names the branch that is about to get
     * one.
     */
    public List<ChangeSet> settle(Catalog catalog, Workplace place, Set<String> gaining) {
        Outlook outlook = outlook(catalog, place, gaining);
        var changes = new ArrayList<ChangeSet>();
        for (Fate fate : outlook.fates()) {
            List<Note> notes = notes(catalog, place, fate);
            if (!notes.isEmpty()) changes.add(store.change(tx -> notes.forEach(note -> follow(tx, note, fate))));
        }
        if (!outlook.tips().isEmpty() && !outlook.tips().equals(tips(place)))
            store.disk().scratch().writeJson(file(place), outlook.tips());
        return changes;
    }

    private static void follow(Transaction tx, Note note, Fate fate) {
        if (!Files.exists(note.path())) return;
        if (fate instanceof Renamed || (fate instanceof Merged && note.isHandedOn()))
            tx.move(note, note.scope(), fate.into());
        else tx.archive(note, Shelf.STALE);
    }

    private static List<Note> notes(Catalog catalog, Workplace place, Fate fate) {
        Instant until =
                switch (fate) {
                    case Renamed renamed -> renamed.when();
                    case Replaced replaced -> replaced.when().minusSeconds(1);
                    case Merged _ -> Instant.MAX;
                };
        Filter own = Filter.LIVE.scope(place.project()).with(ON_BRANCH).branches(Set.of(fate.branch()));
        // Git notes whole seconds.
        return catalog.stream(own)
                .filter(note -> note.created().minusSeconds(1).isBefore(until))
                .toList();
    }

    private Outlook outlook(Catalog catalog, Workplace place, Set<String> gaining) {
        var branches = new HashSet<>(catalog.branches(Filter.LIVE.scope(place.project())));
        branches.addAll(gaining);
        Checkout git = branches.isEmpty() ? null : place.checkout().orElse(null);
        if (git == null) return new Outlook(List.of(), Map.of());
        var key = List.of(Outlook.class, place, branches, git.branch(), git.head(), git.defaultTips());
        return catalog.remembered(key, () -> {
            Map<String, String> tips = tips(place);
            return new Outlook(BranchFates.of(git, branches, tips), tips);
        });
    }

    private Map<String, String> tips(Workplace place) {
        return Json.readMap(Io.text(file(place)), String.class);
    }

    private Path file(Workplace place) {
        return store.layout().local("branches").resolve(Ids.hash(place.project().id()));
    }
}
