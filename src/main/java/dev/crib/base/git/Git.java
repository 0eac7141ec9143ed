package dev.crib.base.git;

import dev.crib.base.system.Environment;
import dev.crib.base.system.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the user's own {@code git}, with no prompt and no optional lock. */
public record Git(Environment environment, Path folder, Duration patience) {
    public Program.Result run(String... arguments) {
        var variables = new HashMap<>(environment.variables());
        // Inside a git hook these would point at another repository.
        variables.keySet().removeAll(Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"));
        variables.putAll(Map.of("GIT_TERMINAL_PROMPT", "0", "GCM_INTERACTIVE", "never", "GIT_ASKPASS", ""));
        variables.putAll(Map.of("SSH_ASKPASS_REQUIRE", "force", "SSH_ASKPASS", "false"));
        variables.putAll(Map.of("GIT_OPTIONAL_LOCKS", "0", "LC_ALL", "C"));
        var command = new ArrayList<>(List.of("git", "-c", "core.fsmonitor=false", "-c", "core.quotePath=false"));
        command.addAll(List.of(arguments));
        return Program.run(variables, folder, patience, command);
    }

    /** The output's single value, or "" on failure. */
    public String value(String... arguments) {
        Program.Result result = run(arguments);
        return result.succeeded() ? result.output().strip() : "";
    }
}
