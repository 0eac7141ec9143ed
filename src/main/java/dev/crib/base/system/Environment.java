package dev.crib.base.system;

import dev.crib.base.text.CribException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a process was started with. Nothing else reads variables or the time, so the service can act for a hook. */
public record Environment(Map<String, String> variables, Path workingDirectory, Clock clock) {
    public static final String WORKSPACE = "CRIB_WORKSPACE";

    /** Set for the program that answers a pack. While it is, hooks do nothing and no reflection starts. */
    public static final String REFLECTING = "CRIB_REFLECTING";

    public static Environment ofProcess() {
        return new Environment(System.getenv(), Path.of("").toAbsolutePath(), Clock.systemUTC());
    }

    /** "" if unset. */
    public String get(String name) {
        return variables.getOrDefault(name, "");
    }

    public Environment with(String name, String value) {
        var changed = new HashMap<>(variables);
        changed.put(name, value);
        return new Environment(changed, workingDirectory, clock);
    }

    public Path home() {
        return path("HOME")
                .or(() -> path("USERPROFILE"))
                .orElseThrow(() -> new CribException("HOME is not set. Set it to your home folder."));
    }

    public Optional<Path> path(String name) {
        return get(name).isEmpty() ? Optional.empty() : Optional.of(resolve(get(name)));
    }

    /** A path as a person typed it. */
    public Path resolve(String path) {
        return workingDirectory.resolve(path).normalize();
    }

    /** What to execute to run Crib again. The JVM build's launcher script names itself. */
    public Path program() {
        return path("CRIB_LAUNCHER")
                .orElseGet(() -> Path.of(
                        ProcessHandle.current().info().command().orElseThrow().replace(" (deleted)", "")));
    }
}
