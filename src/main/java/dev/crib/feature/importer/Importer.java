package dev.crib.feature.importer;

import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Key;
import dev.crib.base.text.Progress;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Profile;
import dev.crib.memory.store.Project;
import dev.crib.memory.store.ProjectLocator;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Tombstones;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * Stores what was found. A note's id comes from its text, so what is here already, forgotten or purged is passed over.
 */
public record Importer(NoteStore store, ProjectLocator locator, Projects projects) {
    /** The workspace for notes whose project is unknown. They are not made global. */
    public static final String UNASSIGNED = "unassigned";

    static final Key<String> PROJECT = Key.text("project");
    private static final Key<String> TOOL = Key.text("imported");

    /** me.md lists what it has taken in, so that a line deleted from it stays deleted. */
    private static final Key<List<String>> TAKEN = Key.list("imported");

    /** {@code known} counts the notes that were passed over. */
    public record Report(List<Note> added, String tool, int known) {}

    public Report add(ImportSource source, Catalog catalog, Progress progress) {
        var tombstones = new Tombstones(store.layout());
        var scopes = new HashMap<List<Object>, Scope>();
        var seen = new HashSet<NoteId>();
        var added = new ArrayList<Note>();
        int done = 0;
        for (ImportedNote one : source.found) {
            progress.reached(++done, source.found.size());
            Supplier<Scope> scope =
                    () -> scopes.computeIfAbsent(List.of(one.global(), one.folder(), one.project()), _ -> scope(one));
            FrontMatter content = one.content();
            NoteId id = NoteId.derived(String.join(
                    "\n",
                    source.tool,
                    one.folder().isPresent() ? scope.get().id() : one.project(),
                    content.get(Keys.BRANCH),
                    Text.line(content.get(Keys.TITLE), 200),
                    Text.oneLine(content.body())));
            if (!seen.add(id) || tombstones.purged(id).isPresent() || catalog.holds(id)) continue;
            if (!content.get(ImportedNote.PROFILE))
                added.add(create(
                        scope.get(), one, content.with(Keys.ID, id.value()).with(TOOL, source.tool)));
            else if (Profile.read(store)
                    .filter(me -> me.get(TAKEN).contains(id.value()))
                    .isEmpty())
                added.add(store.transact(tx -> Profile.add(
                        tx,
                        FrontMatter.empty()
                                .withBody(content.body())
                                .with(TAKEN, List.of(id.value()))
                                .with(ImportedNote.COMMENTS, content.get(ImportedNote.COMMENTS)))));
        }
        return new Report(added, source.tool, source.found.size() - added.size());
    }

    /** The other tool held it true until now, so its confidence ages from now. */
    private Note create(Scope scope, ImportedNote found, FrontMatter content) {
        FrontMatter dated = content.at(Keys.CHECKED, store.now()).with(ImportedNote.OVERLAY, false);
        FrontMatter kept = scope.name().equals(UNASSIGNED) && !found.project().isEmpty()
                ? dated.with(PROJECT, found.project())
                : dated;
        Shelf shelf =
                switch (content.get(Keys.STATUS)) {
                    case ImportedNote.ARCHIVED -> Shelf.STALE;
                    case ImportedNote.SUPERSEDED -> Shelf.SUPERSEDED;
                    default -> Shelf.LIVE;
                };
        return store.transact(
                tx -> tx.create(scope, content.get(ImportedNote.OVERLAY) ? content.get(Keys.BRANCH) : "", kept, shelf));
    }

    private Scope scope(ImportedNote found) {
        if (found.global()) return Scope.GLOBAL;
        if (found.folder().isPresent())
            return locator.register(found.folder().get(), "").project();
        List<Project> named = projects.matching(found.project());
        return named.size() == 1
                ? named.getFirst().id()
                : locator.register(store.layout().root(), UNASSIGNED).project();
    }
}
