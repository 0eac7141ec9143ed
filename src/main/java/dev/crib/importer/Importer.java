package dev.crib.importer;

import dev.crib.index.Catalog;
import dev.crib.index.Filter;
import dev.crib.project.Locator;
import dev.crib.project.Project;
import dev.crib.project.Projects;
import dev.crib.store.Note;
import dev.crib.store.NoteStore;
import dev.crib.store.Place;
import dev.crib.store.Tombstones;
import dev.crib.text.Ids;
import dev.crib.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Stores what was found. A note's id comes from its text, so what is here already, forgotten or purged is passed over. */
public final class Importer {
    /** The workspace for notes whose project is unknown. They are not made global. */
    public static final String UNASSIGNED = "unassigned";

    /** {@code known} counts the notes that were passed over. */
    public record Report(List<Note> added, int known) {}

    private final NoteStore store;
    private final Locator locator;
    private final Projects projects;

    public Importer(NoteStore store, Locator locator, Projects projects) {
        this.store = store;
        this.locator = locator;
        this.projects = projects;
    }

    public Report add(String source, List<Found> found, Catalog catalog) {
        var tombstones = new Tombstones(store);
        var scopes = new HashMap<List<Object>, String>();
        var seen = new HashSet<String>();
        var added = new ArrayList<Note>();
        for (Found one : found) {
            String scope = scopes.computeIfAbsent(List.of(one.global(), one.folder(), one.project()), _ -> scope(one));
            String owner = one.folder().isPresent() ? scope : one.project();
            String id = Ids.derived(String.join(
                    "\n",
                    source,
                    owner,
                    one.content().text("title"),
                    Text.oneLine(one.content().body())));
            boolean purged = tombstones.purged(id).isPresent()
                    || tombstones
                            .purged(Tombstones.ofProject(scope))
                            .filter(time ->
                                    one.content().time("created").orElse(time).isBefore(time))
                            .isPresent();
            if (!seen.add(id) || purged || catalog.count(Filter.ANY.ids(Set.of(id))) > 0) continue;
            added.add(store.create(
                    scope,
                    one.content().flag("overlay") ? one.content().text("branch") : "",
                    one.content()
                            .with("id", id)
                            .with("imported", source)
                            .with("project", scope.startsWith(UNASSIGNED) ? one.project() : "")));
        }
        return new Report(added, found.size() - added.size());
    }

    private String scope(Found found) {
        if (found.global()) return Place.GLOBAL;
        if (found.folder().isPresent())
            return locator.register(found.folder().get(), "").project();
        List<Project> named = projects.all().stream()
                .filter(project -> project.name().equalsIgnoreCase(found.project()))
                .toList();
        return named.size() == 1
                ? named.getFirst().id()
                : locator.register(store.layout().root(), UNASSIGNED).project();
    }
}
