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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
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
        var tombstones = store.tombstones();
        var scopes = new HashMap<List<Object>, Scope>();
        var seen = new HashSet<NoteId>();
        var added = new ArrayList<Note>();
        int done = 0;
        for (ImportedNote one : source.found) {
            progress.reached(++done, source.found.size());
            Supplier<Scope> scope =
                    () -> scopes.computeIfAbsent(List.of(one.global(), one.folder(), one.project()), _ -> scope(one));
            FrontMatter content = one.content();
            String owner = one.folder().isPresent() ? scope.get().id() : one.project();
            String words = Text.line(content.get(Keys.TITLE), 200) + "\n" + Text.oneLine(content.body());
            NoteId id = NoteId.derived(String.join("\n", source.tool, owner, content.get(Keys.BRANCH), words));
            if (!seen.add(id) || tombstones.holds(id) || catalog.holds(id)) continue;
            FrontMatter marked = content.with(Keys.ID, id.value()).with(TOOL, source.tool);
            if (content.get(ImportedNote.PROFILE))
                addToProfile(id.value(), content).ifPresent(added::add);
            else added.add(create(scope.get(), one.project(), marked));
        }
        return new Report(added, source.tool, source.found.size() - added.size());
    }

    private Optional<Note> addToProfile(String id, FrontMatter content) {
        if (Profile.read(store).filter(me -> me.get(TAKEN).contains(id)).isPresent()) return Optional.empty();
        FrontMatter added = FrontMatter.empty()
                .withBody(content.body())
                .with(TAKEN, List.of(id))
                .with(ImportedNote.COMMENTS, content.get(ImportedNote.COMMENTS));
        return Optional.of(store.transact(tx -> Profile.add(tx, added)));
    }

    /** The other tool held it true until now, so its confidence ages from now. */
    private Note create(Scope scope, String project, FrontMatter content) {
        FrontMatter dated = content.at(Keys.CHECKED, store.now()).with(ImportedNote.OVERLAY, false);
        FrontMatter kept = scope.name().equals(UNASSIGNED) && !project.isEmpty() ? dated.with(PROJECT, project) : dated;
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
        if (named.size() == 1) return named.getFirst().id();
        return locator.register(store.layout().root(), UNASSIGNED).project();
    }
}
