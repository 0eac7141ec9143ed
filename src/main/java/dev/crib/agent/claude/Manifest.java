package dev.crib.agent.claude;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What an installation added, so that uninstalling removes that and nothing else. */
final class Manifest {
    private final Path file;
    private final ObjectNode json;

    Manifest(Layout layout) {
        this.file = layout.manifest();
        this.json = Io.json(file);
    }

    /** Each file that Crib wrote, with the hash of what it wrote. */
    ObjectNode files() {
        return json.withObjectProperty("files");
    }

    /** For each edited JSON file, its backup from before Crib; "" if there was no file. */
    ObjectNode originals() {
        return json.withObjectProperty("originals");
    }

    ArrayNode array(String name) {
        return json.withArrayProperty(name);
    }

    /** The choice if one is given now, which is then remembered; else the one from before. */
    boolean choice(String name, Optional<Boolean> given, boolean atFirst) {
        json.put(name, given.orElse(json.path(name).asBoolean(atFirst)));
        return json.path(name).asBoolean();
    }

    List<String> list(String name) {
        return Json.strings(json.path(name));
    }

    void add(String name, Collection<String> items) {
        json.set(
                name,
                Json.array(Stream.concat(list(name).stream(), items.stream())
                        .distinct()
                        .toList()));
    }

    boolean exists() {
        return Files.exists(file);
    }

    void save(Disk disk) {
        if (!json.equals(Io.json(file))) disk.write(file, Json.pretty(json));
    }

    void delete(Disk disk) {
        disk.delete(file);
    }
}
