package dev.crib.agent.claude;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.text.Json;
import dev.crib.base.text.Shell;
import java.util.Set;

/** A tool and its input. */
public record ToolCall(String name, JsonNode input) {
    private static final Set<String> EDITORS = Set.of("Write", "Edit", "MultiEdit", "NotebookEdit");

    /** The shell command, or "" for another tool. */
    public String command() {
        return name.equals("Bash") ? Json.text(input, "command") : "";
    }

    /** The file that it writes, or "" for another tool. */
    public String editedFile() {
        return EDITORS.contains(name)
                ? Json.text(input, name.equals("NotebookEdit") ? "notebook_path" : "file_path")
                : "";
    }

    public boolean runsCrib() {
        return name.startsWith("mcp__crib__")
                || name.startsWith("mcp__plugin_crib_")
                || (command().contains("crib")
                        && Shell.calls(command()).stream()
                                .anyMatch(call -> call.program().equals("crib")));
    }
}
