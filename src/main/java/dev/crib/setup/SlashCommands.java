package dev.crib.setup;

import dev.crib.config.Build;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The slash commands and the skill, by their path in Claude Code's folder. */
final class SlashCommands {
    private static final List<String> NAMES = List.of(
            "save", "reload", "todo", "handoff", "memory-search", "learn", "analyze", "correct", "reflect", "diary");

    private SlashCommands() {}

    static Map<String, String> files() {
        var files = new LinkedHashMap<String, String>();
        NAMES.forEach(name -> files.put("commands/" + name + ".md", Build.resource("commands/" + name + ".md")));
        files.put("skills/crib/SKILL.md", Build.resource("commands/SKILL.md"));
        return files;
    }
}
