package dev.crib.agent.claude;

import dev.crib.agent.Agent;
import dev.crib.agent.HookFormat;
import dev.crib.agent.Model;
import dev.crib.agent.SessionId;
import dev.crib.agent.Setup;
import dev.crib.agent.Transcripts;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import java.nio.file.Path;
import java.util.Optional;

/** Claude Code, as one process finds it. Making it reads nothing. */
public record ClaudeCode(Environment environment) implements Agent {
    static final String NAME = "claude";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean isCalling() {
        return session().isPresent() || !environment.get("CLAUDECODE").isEmpty();
    }

    @Override
    public Optional<SessionId> session() {
        return SessionId.parse(environment.get("CLAUDE_CODE_SESSION_ID"));
    }

    /** That is the plugin's copy, while {@code crib install} is in force too. */
    @Override
    public boolean isServedElsewhere(Layout layout) {
        Optional<Path> plugin = environment.path("CLAUDE_PLUGIN_ROOT");
        return plugin.isPresent()
                && environment.program().startsWith(Io.real(plugin.get()))
                && layout.manifest().toFile().exists();
    }

    @Override
    public HookFormat hooks() {
        return new ClaudeHooks(environment);
    }

    @Override
    public Transcripts transcripts() {
        return new ClaudeTranscripts(files().projects());
    }

    @Override
    public ClaudeFiles files() {
        return new ClaudeFiles(environment);
    }

    @Override
    public Model model() {
        return new ClaudeModel(environment);
    }

    @Override
    public Setup setup(Layout layout, Disk disk) {
        return new Installer(environment, layout, disk);
    }
}
