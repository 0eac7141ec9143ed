package dev.crib.memory.store;

import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Ids;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The folders in which this machine has seen each project, so that most look-ups read one small file. */
public final class KnownCheckouts {
    /**
     * A project as it was last seen in a folder.
     *
     * @param main the main checkout, which differs from {@code root} for a worktree
     * @param commit one that the repository held then
     * @param fingerprint changes when the folder might have become another project
     */
    public record Sighting(Path root, Path main, Scope project, String commit, String fingerprint) {}

    private final Path folder;

    public KnownCheckouts(Layout layout) {
        this.folder = layout.local("checkouts");
    }

    public List<Sighting> all() {
        return Io.list(folder).stream().flatMap(file -> read(file).stream()).toList();
    }

    public long fingerprint() {
        return Io.fingerprint(folder);
    }

    public void forget(Transaction tx, Scope project) {
        all().stream()
                .filter(sighting -> sighting.project().equals(project))
                .forEach(sighting -> tx.destroy(file(sighting.root())));
    }

    Optional<Sighting> at(Path root) {
        return read(file(root));
    }

    void save(Transaction tx, Sighting sighting) {
        tx.writeJson(file(sighting.root()), sighting);
    }

    private Path file(Path root) {
        return folder.resolve(Ids.hash(root.toString()) + ".json");
    }

    private static Optional<Sighting> read(Path file) {
        return Io.json(file, Sighting.class);
    }
}
