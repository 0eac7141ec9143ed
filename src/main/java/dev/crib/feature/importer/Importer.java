package dev.crib.feature.importer;

import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Progress;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Profile;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Project;
import dev.crib.memory.store.ProjectLocator;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Tombstones;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Stores what was found. A note's id comes from its text, so what is here already, forgotten or purged is passed over. */
public final class Importer {
    /** The workspace for notes whose project is unknown. They are not made global. */
    public static final String UNASSIGNED = "unassigned";

    /** {@code known} counts the notes that were passed over. */
    public record Report(String tool, List<Note> added, int known) {}

    private final NoteStore store;
    private final ProjectLocator locator;
    private final Projects projects;

    public Importer(NoteStore store, ProjectLocator locator, Projects projects) {
        this.store = store;
        this.locator = locator;
        this.projects = projects;
    }

    public Report add(ImportSource harvest, Catalog catalog, Progress progress) {
        var tombstones = new Tombstones(store);
        var scopes = new HashMap<List<Object>, String>();
        var seen = new HashSet<String>();
        var added = new ArrayList<Note>();
        int done = 0;
        for (ImportedNote one : harvest.found) {
            progress.reached(++done, harvest.found.size());
            Supplier<String> scope =
                    () -> scopes.computeIfAbsent(List.of(one.global(), one.folder(), one.project()), _ -> scope(one));
            FrontMatter content = one.content();
            String id = Ids.derived(String.join(
                    "\n",
                    harvest.tool,
                    one.folder().isPresent() ? scope.get() : one.project(),
                    content.text("branch"),
                    content.text("title"),
                    Text.oneLine(content.body())));
            if (!seen.add(id) || tombstones.purged(id).isPresent() || catalog.count(Filter.ANY.ids(Set.of(id))) > 0)
                continue;
            if (content.flag(ImportedNote.PROFILE)) addToProfile(id, content).ifPresent(added::add);
            else added.add(create(scope.get(), one, content.with("id", id).with("imported", harvest.tool)));
        }
        return new Report(harvest.tool, added, harvest.found.size() - added.size());
    }

    /** The other tool held it true until now, so its confidence ages from now. */
    private Note create(String scope, ImportedNote found, FrontMatter content) {
        String status = content.text("status");
        FrontMatter kept = content.with("checked", Instant.now()).with(ImportedNote.OVERLAY, false);
        if (scope.startsWith(UNASSIGNED) && !found.project().isEmpty()) kept = kept.with("project", found.project());
        Shelf shelf = status.equals(ImportedNote.ARCHIVED)
                ? Shelf.STALE
                : status.equals(ImportedNote.SUPERSEDED) ? Shelf.SUPERSEDED : Shelf.LIVE;
        return store.create(scope, content.flag(ImportedNote.OVERLAY) ? content.text("branch") : "", kept, shelf);
    }

    /** me.md lists what it has taken in, so that a line deleted from it stays deleted. */
    private Optional<Note> addToProfile(String id, FrontMatter content) {
        Optional<Note> me = store.read(store.folder(NoteLocation.GLOBAL).resolve(NoteLocation.ME));
        List<String> taken = me.map(note -> note.content().list("imported")).orElse(List.of());
        if (taken.contains(id)) return Optional.empty();
        return Optional.of(Profile.add(
                store,
                content.body(),
                profile -> profile.with(
                        "imported", Stream.concat(taken.stream(), Stream.of(id)).toList())));
    }

    private String scope(ImportedNote found) {
        if (found.global()) return NoteLocation.GLOBAL;
        if (found.folder().isPresent())
            return locator.register(found.folder().get(), "").project();
        List<Project> named = projects.all().stream()
                .filter(project -> project.name().equalsIgnoreCase(found.project())
                        || project.id().equals(found.project()))
                .toList();
        return named.size() == 1
                ? named.getFirst().id()
                : locator.register(store.layout().root(), UNASSIGNED).project();
    }
}
