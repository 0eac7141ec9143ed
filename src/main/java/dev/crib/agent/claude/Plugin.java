package dev.crib.agent.claude;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Build;
import dev.crib.base.system.Disk;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.util.List;

/** Lays out a Claude Code plugin, with a marketplace of its own, around the program in a folder's {@code bin}. */
final class Plugin {
    private static final String DESCRIPTION = "Memory for Claude Code that learns.";

    private Plugin() {}

    static void write(Path folder, Disk disk) {
        ObjectNode author = Json.object().put("name", "The Crib authors");
        ObjectNode plugin = Json.object()
                .put("name", "crib")
                .put("version", Build.VERSION)
                .put("description", DESCRIPTION)
                .put("license", "MIT")
                .set("author", author);
        plugin.putObject("mcpServers")
                .putObject("crib")
                .put("command", "${CLAUDE_PLUGIN_ROOT}/bin/crib")
                .set("args", Json.array(List.of("mcp")));
        ObjectNode marketplace = Json.object().put("name", "crib").set("owner", author);
        marketplace.putObject("metadata").put("description", DESCRIPTION);
        marketplace
                .putArray("plugins")
                .addObject()
                .put("name", "crib")
                .put("source", "./")
                .put("description", DESCRIPTION);
        disk.write(folder.resolve(".claude-plugin/plugin.json"), Json.pretty(plugin));
        disk.write(folder.resolve(".claude-plugin/marketplace.json"), Json.pretty(marketplace));
        disk.write(folder.resolve("hooks/hooks.json"), Build.resource("hooks/hooks.json"));
        SlashCommands.files(
                        false,
                        SettingsEntries.rules().stream()
                                .filter(rule -> rule.startsWith("Bash"))
                                .toList())
                .forEach((name, text) -> disk.write(folder.resolve(name), text));
    }
}
