package dev.crib.feature.notes;

import static java.util.stream.Collectors.toSet;

import dev.crib.base.git.BranchFates;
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
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps a branch's notes with it: they follow its name and, once it is merged, its decisions and open todos go on. */
public record Branches(NoteStore store) {
    private record Outlook(List<BranchFates.Fate> fates, Map<String, String> tips) {}

    /** What {@link #settle} has yet to act on. */
    public List<BranchFates.Fate> unsettled(Catalog catalog, Workplace place) {
        List<BranchFates.Fate> fates = outlook(catalog, place, Set.of()).fates();
        Set<String> reused = fates.stream()
                .filter(fate -> fate instanceof BranchFates.Replaced
                        && !notes(catalog, place, fate).isEmpty())
                .map(BranchFates.Fate::branch)
                .collect(toSet());
        return fates.stream().filter(fate -> !reused.contains(fate.branch())).toList();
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
        for (BranchFates.Fate fate : outlook.fates()) {
            List<Note> notes = notes(catalog, place, fate);
            if (!notes.isEmpty())
                changes.add(store.change(tx -> notes.stream()
                        .filter(note -> Files.exists(note.path()))
                        .forEach(note -> {
                            if (fate instanceof BranchFates.Renamed
                                    || (fate instanceof BranchFates.Merged && note.isHandedOn()))
                                tx.move(note, note.scope(), fate.into());
                            else tx.archive(note, Shelf.STALE);
                        })));
        }
        if (!outlook.tips().isEmpty() && !outlook.tips().equals(tips(place)))
            store.disk().scratch().writeJson(file(place), outlook.tips());
        return changes;
    }

    private static List<Note> notes(Catalog catalog, Workplace place, BranchFates.Fate fate) {
        Filter own =
                Filter.LIVE.scope(place.project()).with(Filter.Mark.ON_BRANCH).branches(Set.of(fate.branch()));
        return catalog.stream(own)
                .filter(note -> switch (fate) {
                    case BranchFates.Renamed renamed ->
                        note.created().minusSeconds(1).isBefore(renamed.when());
                    case BranchFates.Replaced replaced -> note.created().isBefore(replaced.when());
                    case BranchFates.Merged _ -> true;
                })
                .toList();
    }

    private Outlook outlook(Catalog catalog, Workplace place, Set<String> gaining) {
        var branches = new HashSet<>(catalog.branches(Filter.LIVE.scope(place.project())));
        branches.addAll(gaining);
        Optional<Checkout> checkout = branches.isEmpty() ? Optional.empty() : place.checkout();
        return checkout.map(git -> catalog.remembered(
                        List.of(Outlook.class, place, branches, git.branch(), git.head(), git.defaultTips()), () -> {
                            Map<String, String> tips = tips(place);
                            return new Outlook(BranchFates.of(git, branches, tips), tips);
                        }))
                .orElseGet(() -> new Outlook(List.of(), Map.of()));
    }

    private Map<String, String> tips(Workplace place) {
        return Json.readMap(Io.text(file(place)), String.class);
    }

    private Path file(Workplace place) {
        return store.layout().local("branches").resolve(Ids.hash(place.project().id()));
    }
}
