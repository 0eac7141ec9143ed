package dev.crib.agent.claude;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an installation added, so that uninstalling removes that and nothing else. Its collections are added to.
 *
 * @param files each file that Crib wrote, with the hash of what it wrote
 * @param originals for each edited JSON file, its backup from before Crib; "" if there was no file
 */
record Manifest(
        Optional<Boolean> chinese,
        List<String> rules,
        Map<String, String> files,
        List<Path> folders,
        Map<String, String> originals,
        List<ReplacedHook> replacedHooks,
        List<String> replacedFiles) {
    /** An earlier tool's hooks, and where among an event's they stood. */
    record ReplacedHook(String event, int at, JsonNode group) {}

    static Manifest read(Layout layout) {
        return Io.json(layout.manifest(), Manifest.class)
                .or(() -> Json.read("{}", Manifest.class))
                .orElseThrow();
    }

    static <T> void add(List<T> list, Collection<T> items) {
        items.stream().filter(item -> !list.contains(item)).forEach(list::add);
    }

    Manifest inChinese(boolean chosen) {
        return new Manifest(Optional.of(chosen), rules, files, folders, originals, replacedHooks, replacedFiles);
    }

    void save(Layout layout, Disk disk) {
        if (!Io.json(layout.manifest(), Manifest.class).equals(Optional.of(this)))
            disk.writeJson(layout.manifest(), this);
    }
}
