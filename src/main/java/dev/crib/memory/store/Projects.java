package dev.crib.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Key;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/** The projects in the store, each described by its {@code project.md}. */
public record Projects(NoteStore store) {
    private static final String MERGED = "merged:";
    private static final String ABOUT = "Crib recognises this project by the identities above.";
    private static final Key<List<String>> IDENTITIES = Key.list("identities");

    public List<Scope> ids() {
        return Io.list(store.layout().projects()).stream()
                .filter(folder -> folder.toFile().isDirectory())
                .map(folder -> new Scope(Io.name(folder)))
                .toList();
    }

    public List<Project> all() {
        return ids().stream().map(this::get).toList();
    }

    static Optional<Project> knownAs(List<Project> projects, String identity) {
        return projects.stream().filter(project -> project.isKnownAs(identity)).findFirst();
    }

    public boolean exists(Scope id) {
        return file(id).toFile().isFile();
    }

    public Project get(Scope id) {
        FrontMatter content = read(id);
        return new Project(id, content.has(Keys.NAME) ? content.get(Keys.NAME) : id.name(), content.get(IDENTITIES));
    }

    /** Every project that an id or a name could mean. */
    public List<Project> matching(String idOrName) {
        return all().stream()
                .filter(project ->
                        project.id().id().equals(idOrName) || project.name().equalsIgnoreCase(idOrName))
                .toList();
    }

    /** The project that a person means by an id or a name. */
    public Project named(String idOrName) {
        List<Project> matches = matching(idOrName);
        if (matches.size() == 1) return matches.getFirst();
        if (matches.isEmpty())
            throw new CribException("No project is called \"" + idOrName + "\". `crib project list` shows them.");
        throw new CribException("Several projects are called \"" + idOrName + "\". Use one of: "
                + matches.stream().map(project -> project.id().id()).collect(joining(", ")) + ".");
    }

    /** The id that a project has now, after any merge. */
    public Scope current(Scope id) {
        if (exists(id)) return id;
        return knownAs(all(), MERGED + id).map(Project::id).orElse(id);
    }

    void save(Transaction tx, Project project) {
        if (!exists(project.id()) || !get(project.id()).equals(project))
            save(tx, project, FrontMatter.empty().withBody(ABOUT));
    }

    private void save(Transaction tx, Project project, FrontMatter added) {
        FrontMatter content = NoteMerge.of(read(project.id()), added)
                .with(Keys.NAME, project.name())
                .with(IDENTITIES, project.identities());
        tx.writeFile(file(project.id()), content.render().getBytes(UTF_8));
    }

    /** Moves all of one project into another. Running it again finishes a merge that was interrupted. */
    public void merge(Project from, Project into) {
        if (from.id().equals(into.id()))
            throw new CribException("Those are the same project. Name two different ones.");
        store.change(tx -> {
            save(tx, into.knownAlsoAs(from.identities()).knownAlsoAs(List.of(MERGED + from.id())), read(from.id()));
            Path source = store.folder(from.id());
            for (Path file : Io.allFiles(source)) {
                String name = source.relativize(file).toString();
                if (!name.equals(NoteLocation.PROJECT) && !name.equals(NoteLocation.CORE))
                    tx.moveFile(file, Io.freeName(store.folder(into.id()).resolve(name)));
            }
            tx.destroy(source);
        });
    }

    /**
     * Two machines can give one repository different folders. Both merge them the same way. Says whether there were
     * any.
     */
    public boolean uniteTwins() {
        var byIdentity = new HashMap<String, Project>();
        for (Project project : all()) {
            for (String identity :
                    project.knownAlsoAs(List.of(MERGED + project.id())).identities()) {
                if (identity.startsWith("path:")) continue;
                Project twin = byIdentity.putIfAbsent(identity, project);
                if (twin == null || twin.equals(project)) continue;
                boolean bothHaveRemotes = !twin.identitiesOf("remote:").isEmpty()
                        && !project.identitiesOf("remote:").isEmpty();
                if (identity.startsWith("root:") && bothHaveRemotes) continue;
                boolean twinWasMerged = project.isKnownAs(MERGED + twin.id());
                merge(twinWasMerged ? twin : project, twinWasMerged ? project : twin);
                uniteTwins();
                return true;
            }
        }
        return false;
    }

    private FrontMatter read(Scope id) {
        return FrontMatter.parse(Io.text(file(id)));
    }

    private Path file(Scope id) {
        return store.folder(id).resolve(NoteLocation.PROJECT);
    }
}
