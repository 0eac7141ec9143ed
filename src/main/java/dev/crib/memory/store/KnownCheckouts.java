package dev.crib.memory.store;

import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The folders in which this machine has seen each project, so that most look-ups read one small file. */
public record KnownCheckouts(Layout layout) {
    /**
     * A project as it was last seen in a folder.
     *
     * @param main the main checkout, which differs from {@code root} for a worktree
     * @param commit one that the repository held then
     * @param fingerprint changes when the folder might have become another project
     */
    public record Sighting(Path root, Path main, Scope project, String commit, String fingerprint) {}

    static {
        Json.prepare(Sighting.class);
    }

    public List<Sighting> all() {
        return Io.list(folder()).stream()
                .flatMap(file -> Io.json(file, Sighting.class).stream())
                .toList();
    }

    public long fingerprint() {
        return Io.fingerprint(folder());
    }

    public void forget(Transaction tx, Scope project) {
        for (Sighting seen : all()) if (seen.project.equals(project)) tx.destroy(file(seen.root));
    }

    Optional<Sighting> at(Path root) {
        return Io.json(file(root), Sighting.class);
    }

    void save(Transaction tx, Sighting sighting) {
        tx.writeJson(file(sighting.root()), sighting);
    }

    private Path file(Path root) {
        return folder().resolve(Ids.hash(root.toString()) + ".json");
    }

    private Path folder() {
        return layout.local("checkouts");
    }
}
