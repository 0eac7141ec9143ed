package dev.crib.agent.claude;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Build;
import dev.crib.base.system.Disk;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;

/** Lays out a Claude Code plugin, with a marketplace of its own, around the program in a folder's {@code bin}. */
final class Plugin {
    private static final String DESCRIPTION = "Memory for Claude Code that learns.";

    private Plugin() {}

    static void write(Path folder, Disk disk) {
        ObjectNode author = Json.object().put("name", "The Crib authors");
        ObjectNode plugin = Json.object().put("name", "crib").put("version", Build.VERSION);
        plugin.put("description", DESCRIPTION).put("license", "MIT").set("author", author);
        ObjectNode server = plugin.putObject("mcpServers").putObject("crib");
        server.put("command", "${CLAUDE_PLUGIN_ROOT}/bin/crib").putArray("args").add("mcp");
        ObjectNode marketplace = Json.object().put("name", "crib").set("owner", author);
        marketplace.putObject("metadata").put("description", DESCRIPTION);
        ObjectNode listing = marketplace.putArray("plugins").addObject();
        listing.put("name", "crib").put("source", "./").put("description", DESCRIPTION);
        disk.writeJson(folder.resolve(".claude-plugin/plugin.json"), plugin);
        disk.writeJson(folder.resolve(".claude-plugin/marketplace.json"), marketplace);
        disk.write(folder.resolve("hooks/hooks.json"), Build.resource("hooks/hooks.json"));
        var allowed = new ArrayList<>(SettingsEntries.SHELL_RULES);
        allowed.add("mcp__plugin_crib_crib");
        SlashCommands.files(false, allowed).forEach((name, text) -> disk.write(folder.resolve(name), text));
    }
}
