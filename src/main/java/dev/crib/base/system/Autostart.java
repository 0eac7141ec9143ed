package dev.crib.base.system;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Has the system start the service at login: a systemd user unit, or a launchd agent. */
public record Autostart(Environment environment, Layout layout, Path agentFolder, Disk disk) {
    public Path file() {
        if (isMac()) return environment.home().resolve("Library/LaunchAgents/dev.crib.plist");
        return environment
                .path("XDG_CONFIG_HOME")
                .orElseGet(() -> environment.home().resolve(".config"))
                .resolve("systemd/user/crib.service");
    }

    public void enable() {
        String unit = Build.resource("deploy/" + Io.name(file()))
                .replace("@PROGRAM@", escaped(environment.program()))
                .replace("@STORE@", escaped(layout.root()))
                .replace("@CLAUDE@", escaped(agentFolder));
        disk.write(file(), unit);
        Optional<String> failure = isMac()
                ? run("launchctl", "load", "-w", file().toString())
                : run("systemctl", "--user", "daemon-reload")
                        .or(() -> run("systemctl", "--user", "enable", "--now", "crib.service"));
        if (failure.isEmpty()) return;
        disk.delete(file());
        throw new CribException(
                "The service could not be enabled: " + failure.get() + ". Hooks still start it on demand.");
    }

    public void disable() {
        if (!Files.exists(file())) return;
        Optional<String> _ = isMac()
                ? run("launchctl", "unload", "-w", file().toString())
                : run("systemctl", "--user", "disable", "--now", "crib.service");
        disk.delete(file());
    }

    /** What went wrong, if anything did. */
    private Optional<String> run(String... command) {
        if (disk.isPreview()) return Optional.empty();
        Program.Result result =
                Program.run(environment.variables(), environment.home(), Duration.ofSeconds(30), List.of(command));
        return result.succeeded() ? Optional.empty() : Optional.of(Text.line(result.errors(), 200));
    }

    private static String escaped(Path path) {
        if (isMac()) return path.toString().replace("&", "&amp;").replace("<", "&lt;");
        return path.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("%", "%%");
    }

    private static boolean isMac() {
        return System.getProperty("os.name", "").startsWith("Mac");
    }
}
