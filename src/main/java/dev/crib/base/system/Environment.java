package dev.crib.base.system;

import dev.crib.base.text.CribException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a process was started with. Nothing else reads variables, so the service can act for a hook. */
public record Environment(Map<String, String> variables, Path workingDirectory) {
    public static final String SESSION = "CLAUDE_CODE_SESSION_ID";
    public static final String WORKSPACE = "CRIB_WORKSPACE";

    public static Environment ofProcess() {
        return new Environment(System.getenv(), Path.of("").toAbsolutePath());
    }

    /** "" if unset. */
    public String get(String name) {
        return variables.getOrDefault(name, "");
    }

    public Environment with(String name, String value) {
        var changed = new HashMap<>(variables);
        changed.put(name, value);
        return new Environment(changed, workingDirectory);
    }

    public Path home() {
        return path("HOME")
                .or(() -> path("USERPROFILE"))
                .orElseThrow(() -> new CribException("HOME is not set. Set it to your home folder."));
    }

    public Path claudeFolder() {
        return path("CLAUDE_CONFIG_DIR").orElseGet(() -> home().resolve(".claude"));
    }

    /** Where Claude Code keeps its MCP servers, among much else. */
    public Path claudeState() {
        return path("CLAUDE_CONFIG_DIR").orElseGet(this::home).resolve(".claude.json");
    }

    public Layout layout() {
        return new Layout(path("CRIB_HOME").orElseGet(() -> claudeFolder().resolve("crib")));
    }

    public Optional<Path> path(String name) {
        return get(name).isEmpty()
                ? Optional.empty()
                : Optional.of(workingDirectory.resolve(get(name)).normalize());
    }

    /** The Claude Code session that this process runs in, or "". */
    public String session() {
        return get(SESSION);
    }

    /** True for the plugin's copy of Crib while {@code crib install} is in force too. It then stays idle. */
    public boolean isSecondCopy() {
        return !get("CLAUDE_PLUGIN_ROOT").isEmpty()
                && program().startsWith(Io.real(Path.of(get("CLAUDE_PLUGIN_ROOT"))))
                && layout().manifest().toFile().exists();
    }

    /** What to execute to run Crib again. The JVM build's launcher script names itself. */
    public Path program() {
        return path("CRIB_LAUNCHER")
                .orElseGet(() -> Path.of(
                        ProcessHandle.current().info().command().orElseThrow().replace(" (deleted)", "")));
    }
}
