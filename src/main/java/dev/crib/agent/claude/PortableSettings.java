package dev.crib.agent.claude;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.JsonDocument;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The part of {@code settings.json} that travels: not its secrets, and not Crib's own entries. */
final class PortableSettings {
    private static final Pattern STAYS = Pattern.compile("env|\\w*(?:Helper|AuthRefresh|CredentialExport)");

    private PortableSettings() {}

    /** With its keys in order, so that equal settings are equal bytes. Empty if nothing travels. */
    static Optional<byte[]> of(Path file, byte[] content) {
        ObjectNode settings = portable(JsonDocument.parse(file, content));
        if (settings.isEmpty()) return Optional.empty();
        return Optional.of(Json.pretty(sorted(settings)).getBytes(UTF_8));
    }

    /** The file with its portable part replaced. */
    static byte[] into(Path file, byte[] portable) {
        JsonDocument document = JsonDocument.read(file);
        ObjectNode settings = document.tree();
        ObjectNode before = settings.deepCopy();
        ObjectNode incoming = portable(JsonDocument.parse(file, portable));
        settings.properties()
                .removeIf(entry -> !STAYS.matcher(entry.getKey()).matches() && !incoming.has(entry.getKey()));
        settings.setAll(incoming);
        SettingsEntries.carryOver(before, document);
        return document.render();
    }

    private static ObjectNode portable(ObjectNode settings) {
        SettingsEntries.remove(settings, SettingsEntries.RULES, Json.object());
        settings.properties().removeIf(entry -> STAYS.matcher(entry.getKey()).matches());
        return settings;
    }

    private static JsonNode sorted(JsonNode node) {
        if (node.isArray()) return Json.arrayOf(node.valueStream().map(PortableSettings::sorted));
        if (!node.isObject()) return node;
        var ordered = new TreeMap<String, JsonNode>();
        node.forEachEntry((key, value) -> ordered.put(key, sorted(value)));
        return Json.object().setAll(ordered);
    }
}
