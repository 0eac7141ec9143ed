package dev.crib.app;

import dev.crib.agent.claude.HookInput;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.text.Shell;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Workplace;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** Binds a session to its project when it starts, or at its first event if Crib missed the start. */
record Binding(Crib crib, Background background) {
    LiveSession windowFor(Environment environment, HookInput input) {
        boolean starting = input.event() == HookInput.Event.SESSION_START;
        Optional<LiveSession> known = crib.windows.get(input.session());
        long size = input.inSubagent()
                ? 0
                : input.json()
                        .path("context_window")
                        .path("context_window_size")
                        .asLong();
        if (known.isPresent() && !starting) {
            if (size <= 0 || size == known.get().contextSize()) return known.get();
            crib.windows.save(known.get().withContextSize(size));
            return known.get().withContextSize(size);
        }
        crib.store.checkFormat();
        Path launched = launchFolder(environment, input);
        Workplace site = known.map(LiveSession::site)
                .filter(bound -> crib.projects.exists(bound.project()))
                .orElseGet(() -> crib.locator.register(launched, environment.get(Environment.WORKSPACE)));
        String pid = environment.get("CLAUDE_PID");
        var window = new LiveSession(
                input.session(),
                site,
                Path.of(input.text("transcript_path")),
                pid.matches("\\d{1,18}") ? Long.parseLong(pid) : 0,
                isAttended(environment),
                known.filter(earlier -> !earlier.isOver())
                        .map(LiveSession::started)
                        .orElseGet(Instant::now),
                false,
                known.map(LiveSession::contextSize).orElse(Math.max(size, 0)));
        background.windowOpened(window);
        crib.windows.save(window);
        environment.path("CLAUDE_ENV_FILE").ifPresent(this::putOnPath);
        return window;
    }

    /** The working directory follows Claude's {@code cd}; the project does not. */
    static Path launchFolder(Environment environment, HookInput input) {
        return environment
                .path("CLAUDE_PROJECT_DIR")
                .orElseGet(() -> environment.workingDirectory().resolve(input.text("cwd")));
    }

    static boolean isAttended(Environment environment) {
        return !environment.get("CLAUDE_CODE_SESSION_ATTENDED").equals("0");
    }

    /** Claude's Bash tool reads this file, so {@code crib} is found wherever it is installed. */
    private void putOnPath(Path environmentFile) {
        String line = "export PATH="
                + Shell.quote(Io.parent(crib.environment.program()).toString()) + ":\"$PATH\"";
        if (!Io.text(environmentFile).contains(line)) Disk.SCRATCH.appendLine(environmentFile, "\n" + line);
    }
}
