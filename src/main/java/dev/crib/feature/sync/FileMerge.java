package dev.crib.feature.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Io;
import dev.crib.base.system.JsonDocument;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.NoteLocation;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.RawText;

/**
 * Merges two versions of a file: Markdown by line, front matter and JSON by key. Where both changed one thing, theirs
 * stands.
 */
final class FileMerge {

    final byte[] content;

    /** If it is not, something of ours is not in the content and must be kept elsewhere. */
    boolean clean = true;

    FileMerge(SyncScope scope, String name, Optional<byte[]> base, byte[] ours, byte[] theirs) {
        content = file(scope, name, base, ours, theirs);
    }

    private byte[] file(SyncScope scope, String name, Optional<byte[]> base, byte[] ours, byte[] theirs) {
        byte[] common = base.orElse(new byte[0]);
        if (name.endsWith(".jsonl")) {
            Stream<String> lines =
                    Stream.concat(text(theirs).lines(), text(ours).lines());
            return bytes(lines.distinct().collect(joining("\n", "", "\n")));
        }
        if (name.startsWith(SyncScope.PURGED)) return theirs;
        if (name.equals(scope.settings)) {
            Path file = Path.of(name);
            JsonNode merged = value(
                    JsonDocument.parse(file, common), JsonDocument.parse(file, ours), JsonDocument.parse(file, theirs));
            return scope.agent.portableSettings(bytes(merged.toString())).orElse(bytes("{}\n"));
        }
        if (!NoteLocation.isMarkdown(name)) return lines(common, ours, theirs, false);
        // Reading another encoding as UTF-8 would change its bytes.
        if (Text.decode(ours).isEmpty() || Text.decode(theirs).isEmpty())
            return lines(common, ours, theirs, base.isPresent());
        FrontMatter mine = FrontMatter.parse(text(ours));
        FrontMatter other = FrontMatter.parse(text(theirs));
        // Two machines that detect one thing differ only in their evidence for it.
        if (base.isEmpty() && mine.get(Keys.DETECTED) && other.get(Keys.DETECTED)) return theirs;
        // Two machines each keep lists in these, so both lists belong even with no common past.
        String instructions = Io.name(scope.agent.instructions());
        var lists = List.of(instructions, scope.agent.memoryIndex().name(), NoteLocation.ME, NoteLocation.PROJECT);
        boolean unite = base.isPresent() || lists.contains(Io.name(Path.of(name)));
        if (mine.values().isEmpty() && other.values().isEmpty()) return lines(common, ours, theirs, unite);
        FrontMatter was = FrontMatter.parse(text(common));

        ObjectNode own = mine.values().deepCopy();
        for (String key : Keys.BOOKKEEPING) {
            JsonNode value = other.values().get(key);
            if (value != null && !value.equals(was.values().get(key))) own.set(key, value);
        }
        if (name.endsWith("/" + NoteLocation.PROJECT))
            own.set("name", other.values().path("name"));
        String body = text(lines(bytes(was.body()), bytes(mine.body()), bytes(other.body()), unite));
        var values = (ObjectNode) value(was.values(), own, other.values());
        return bytes(new FrontMatter(other.original(), values, Text.trimLines(body)).render());
    }

    private JsonNode value(JsonNode base, JsonNode ours, JsonNode theirs) {
        if (ours.equals(theirs) || ours.equals(base)) return theirs;
        if (theirs.equals(base)) return ours;
        if (ours.isObject() && theirs.isObject()) {
            ObjectNode merged = Json.object();
            var keys = new LinkedHashSet<String>();
            theirs.fieldNames().forEachRemaining(keys::add);
            ours.fieldNames().forEachRemaining(keys::add);
            for (String key : keys) {
                JsonNode value = value(base.path(key), ours.path(key), theirs.path(key));
                if (!value.isMissingNode()) merged.set(key, value);
            }
            return merged;
        }
        if (ours.isArray() && theirs.isArray()) {
            return Json.arrayOf(Stream.concat(theirs.valueStream(), ours.valueStream())
                    .distinct()
                    .filter(item -> !holds(base, item) || (holds(ours, item) && holds(theirs, item))));
        }
        if (ours.isMissingNode() || theirs.isMissingNode()) return ours.isMissingNode() ? theirs : ours;
        clean = false;
        return theirs;
    }

    private byte[] lines(byte[] base, byte[] ours, byte[] theirs, boolean unite) {
        if (RawText.isBinary(ours) || RawText.isBinary(theirs)) {
            clean = false;
            return theirs;
        }
        var merge = new LineMerge(base, ours, theirs, unite);
        byte[] merged = merge.merge();
        clean &= merge.clean;
        return merged;
    }

    private static boolean holds(JsonNode array, JsonNode item) {
        return array.valueStream().anyMatch(item::equals);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private static String text(byte[] bytes) {
        return new String(bytes, UTF_8);
    }
}
