package dev.crib.memory.store;

import dev.crib.base.git.Checkout;
import dev.crib.base.git.Repositories;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import dev.crib.memory.store.KnownCheckouts.Sighting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Decides which project a folder belongs to: by its remote, else its root commit, else its real path. */
public record ProjectLocator(NoteStore store, Projects projects, KnownCheckouts checkouts, Path home) {
    private static final String REMOTE = "remote:";
    private static final String ROOT = "root:";
    private static final String PATH = "path:";
    private static final String WORKSPACE = "workspace:";

    public ProjectLocator {
        home = Io.real(home);
    }

    /** Creates no project, so that reading leaves nothing behind. */
    public Workplace find(Path folder, String workspace) {
        return locate(folder, workspace, false);
    }

    /** Every checkout and folder in which this machine has seen a project. */
    public List<Workplace> known() {
        return checkouts.all().stream()
                .map(seen -> new Workplace(projects.current(seen.project()), seen.root()))
                .toList();
    }

    public Workplace register(Path folder, String workspace) {
        return locate(folder, workspace, true);
    }

    private Workplace locate(Path given, String workspace, boolean create) {
        Path folder = Io.real(given);
        Optional<Workplace> gone = Files.exists(folder) ? Optional.empty() : formerCheckout(folder);
        if (gone.isPresent()) return gone.get();
        Optional<Checkout> checkout = Checkout.around(folder, home);
        Path root = checkout.map(Checkout::root).orElse(folder);
        if (!workspace.isEmpty()) return new Workplace(workspace(workspace, create), root);
        String fingerprint = checkout.map(ProjectLocator::fingerprint).orElse("");
        Optional<Scope> known = checkouts
                .at(root)
                .filter(seen -> seen.fingerprint().equals(fingerprint))
                .map(Sighting::project);
        if (known.isPresent() && projects.exists(known.get())) return new Workplace(known.get(), root);
        Supplier<Project> identify =
                () -> checkout.map(this::identify).orElseGet(() -> byIdentity(Io.name(root), pathIdentity(root)));
        Project project = identify.get();
        if (!create && !projects.exists(project.id())) return new Workplace(project.id(), root);
        return store.transact(tx -> {
            Project settled = projects.exists(project.id())
                    ? projects.get(project.id()).knownAlsoAs(project.identities())
                    : identify.get();
            projects.save(tx, settled);
            Path main = checkout.map(Checkout::mainRoot).orElse(root);
            String head = checkout.map(Checkout::head).orElse("");
            checkouts.save(tx, new Sighting(root, main, settled.id(), head, fingerprint));
            return new Workplace(settled.id(), root);
        });
    }

    private Scope workspace(String name, boolean create) {
        if (Text.slug(name).isEmpty())
            throw new CribException("\"" + name + "\" cannot name a workspace. Use letters or digits.");
        Project project = Project.named(name.strip(), WORKSPACE + Text.lower(name.strip()));
        Scope id = projects.current(project.id());
        if (create && !projects.exists(id)) store.change(tx -> projects.save(tx, project));
        return id;
    }

    /** A deleted folder belongs to the checkout that it was seen in, or whose worktree it was. */
    private Optional<Workplace> formerCheckout(Path folder) {
        List<Sighting> repositories = checkouts.all().stream()
                .filter(seen -> !seen.fingerprint().isEmpty() && !seen.root().equals(home))
                .toList();
        Stream<Sighting> deleted =
                repositories.stream().filter(seen -> folder.startsWith(seen.root()) && !Files.exists(seen.root()));
        Stream<Sighting> owners = repositories.stream()
                .filter(seen -> Checkout.at(seen.root()).stream().anyMatch(owner -> owner.listsWorktree(folder)));
        return Stream.concat(deleted, owners)
                .findFirst()
                .map(seen -> new Workplace(projects.current(seen.project()), folder))
                .filter(site -> projects.exists(site.project()));
    }

    private Project identify(Checkout checkout) {
        String remote = checkout.remote();

        String path = pathIdentity(checkout.mainRoot());
        List<Project> known = projects.all();
        Optional<Project> same = Projects.knownAs(known, REMOTE + remote);
        if (same.isPresent()) return same.get();
        String root = remote.isEmpty() ? Repositories.rootCommit(checkout) : "";
        String identity = !remote.isEmpty() ? REMOTE + remote : !root.isEmpty() ? ROOT + root : path;
        String name = remote.isEmpty() ? Io.name(checkout.mainRoot()) : remote.substring(remote.lastIndexOf('/') + 1);
        return seenHereBefore(checkout)
                .or(() -> known.stream()
                        .filter(project -> grewInto(project, checkout, path))
                        .findFirst())
                .map(project -> project.knownAlsoAs(List.of(identity)))
                .orElseGet(() -> byIdentity(name, identity));
    }

    /** The same repository under a changed remote. Another one cloned to the same path lacks the commit. */
    private Optional<Project> seenHereBefore(Checkout checkout) {
        return checkouts
                .at(checkout.mainRoot())
                .filter(seen -> Repositories.hasCommit(checkout, seen.commit()))
                .map(seen -> projects.current(seen.project()))
                .filter(projects::exists)
                .map(projects::get);
    }

    /** Whether a project that had no remote, or no commit, is this checkout now that it has one. */
    private static boolean grewInto(Project project, Checkout checkout, String path) {
        if (!project.identitiesOf(REMOTE).isEmpty()) return false;
        List<String> roots = project.identitiesOf(ROOT);
        if (roots.isEmpty()) return project.isKnownAs(path);
        return roots.stream().anyMatch(root -> Repositories.hasCommit(checkout, root));
    }

    private Project byIdentity(String name, String identity) {
        return Projects.knownAs(projects.all(), identity).orElseGet(() -> Project.named(name, identity));
    }

    /** Relative to home, so that it holds on a machine with another user name. */
    private String pathIdentity(Path folder) {
        return PATH + (folder.startsWith(home) ? "~/" + home.relativize(folder) : folder.toString());
    }

    private static String fingerprint(Checkout checkout) {
        var folder = Io.get(() -> Files.readAttributes(checkout.commonFolder(), BasicFileAttributes.class));
        String remote = checkout.remote();
        // Without a remote, the first commit changes the identity, and a repository made anew has a new birth time.
        return remote.isEmpty() ? "local " + checkout.isUnborn() + " " + folder.creationTime() : remote;
    }
}
