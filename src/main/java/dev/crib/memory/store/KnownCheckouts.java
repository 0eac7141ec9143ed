package dev.crib.memory.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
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
    public record Sighting(Path root, Path main, String project, String commit, String fingerprint) {}

    private final Path folder;
    private final Disk disk;

    public KnownCheckouts(Layout layout, Disk disk) {
        this.folder = layout.local("checkouts");
        this.disk = disk;
    }

    public List<Sighting> all() {
        return Io.list(folder).stream().flatMap(file -> read(file).stream()).toList();
    }

    public long fingerprint() {
        return Io.fingerprint(folder);
    }

    public void forget(String project) {
        all().stream()
                .filter(sighting -> sighting.project().equals(project))
                .forEach(sighting -> disk.delete(file(sighting.root())));
    }

    Optional<Sighting> at(Path root) {
        return read(file(root));
    }

    void save(Sighting sighting) {
        disk.write(
                file(sighting.root()),
                Json.pretty(Json.object()
                        .put("root", sighting.root().toString())
                        .put("main", sighting.main().toString())
                        .put("project", sighting.project())
                        .put("commit", sighting.commit())
                        .put("fingerprint", sighting.fingerprint())));
    }

    private Path file(Path root) {
        return folder.resolve(Ids.hash(root.toString()) + ".json");
    }

    private static Optional<Sighting> read(Path file) {
        ObjectNode json = Io.json(file);
        if (!json.has("project")) return Optional.empty();
        return Optional.of(new Sighting(
                Path.of(Json.text(json, "root")),
                Path.of(Json.text(json, "main")),
                Json.text(json, "project"),
                Json.text(json, "commit"),
                Json.text(json, "fingerprint")));
    }
}
