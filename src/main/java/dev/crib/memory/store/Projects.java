package dev.crib.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.FrontMatter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;

/** The projects in the store, each described by its {@code project.md}. */
public final class Projects {
    private final NoteStore store;

    public Projects(NoteStore store) {
        this.store = store;
    }

    public List<String> ids() {
        return Io.list(store.layout().projects()).stream()
                .filter(folder -> folder.toFile().isDirectory())
                .map(Io::name)
                .toList();
    }

    public List<Project> all() {
        return ids().stream().map(this::get).toList();
    }

    public boolean exists(String id) {
        return file(id).toFile().isFile();
    }

    public Project get(String id) {
        FrontMatter content = FrontMatter.parse(Io.text(file(id)));
        return new Project(
                id, content.text("name").isEmpty() ? nameOf(id) : content.text("name"), content.list("identities"));
    }

    /** A short name for a scope, with no file read. */
    public static String nameOf(String scope) {
        return scope.replaceFirst("-[0-9a-f]{8}$", "");
    }

    /** The project that a person means by an id or a name. */
    public Project named(String idOrName) {
        List<Project> matches = all().stream()
                .filter(project ->
                        project.id().equals(idOrName) || project.name().equalsIgnoreCase(idOrName))
                .toList();
        if (matches.size() == 1) return matches.getFirst();
        if (matches.isEmpty())
            throw new CribException("No project is called \"" + idOrName + "\". `crib project list` shows them.");
        throw new CribException("Several projects are called \"" + idOrName + "\". Use one of: "
                + matches.stream().map(Project::id).collect(joining(", ")) + ".");
    }

    /** The id that a project has now, after any merge. */
    public String current(String id) {
        if (exists(id)) return id;
        return all().stream()
                .filter(project -> project.identities().contains("merged:" + id))
                .map(Project::id)
                .findFirst()
                .orElse(id);
    }

    void save(Project project) {
        if (exists(project.id()) && get(project.id()).equals(project)) return;
        FrontMatter content = FrontMatter.parse(Io.text(file(project.id())));
        if (content.body().isEmpty())
            content = content.withBody("Crib recognises this project by the identities above.");
        store.writeFile(
                file(project.id()),
                content.with("name", project.name())
                        .with("identities", project.identities())
                        .render()
                        .getBytes(UTF_8));
    }

    /** Moves all of one project into another. Running it again finishes a merge that was interrupted. */
    public void merge(Project from, Project into) {
        if (from.id().equals(into.id()))
            throw new CribException("Those are the same project. Name two different ones.");
        store.change(() -> {
            save(into.knownAlsoAs(from.identities()).knownAlsoAs(List.of("merged:" + from.id())));
            Path source = store.folder(from.id());
            for (Path file : Io.files(source)) {
                String name = source.relativize(file).toString();
                if (name.equals(NoteLocation.PROJECT) || name.equals(NoteLocation.CORE)) continue;
                store.moveFile(file, NoteStore.freeName(store.folder(into.id()).resolve(name)));
            }
            store.destroy(source);
        });
    }

    /** Two machines can give one repository different folders. Both merge them the same way. Says whether there were any. */
    public boolean uniteTwins() {
        var byIdentity = new HashMap<String, Project>();
        for (Project project : all()) {
            for (String identity : Stream.concat(project.identities().stream(), Stream.of("merged:" + project.id()))
                    .filter(each -> !each.startsWith("path:"))
                    .toList()) {
                Project twin = byIdentity.putIfAbsent(identity, project);
                boolean distinctRemotes = twin != null
                        && identity.startsWith("root:")
                        && !twin.identitiesOf("remote:").isEmpty()
                        && !project.identitiesOf("remote:").isEmpty();
                if (twin == null || twin.equals(project) || distinctRemotes) continue;
                boolean twinWasMerged = project.identities().contains("merged:" + twin.id());
                merge(twinWasMerged ? twin : project, twinWasMerged ? project : twin);
                uniteTwins();
                return true;
            }
        }
        return false;
    }

    private Path file(String id) {
        return store.folder(id).resolve(NoteLocation.PROJECT);
    }
}
