package dev.crib.memory.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.agent.claude.ClaudeFiles;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The register of live sessions, one small file each. */
public final class LiveSessions {
    private final Path folder;
    private final Projects projects;
    private final Map<String, LiveSession> seen = new ConcurrentHashMap<>();

    public LiveSessions(Layout layout, Projects projects) {
        this.folder = layout.local("windows");
        this.projects = projects;
    }

    public Optional<LiveSession> get(String session) {
        ObjectNode json = ClaudeFiles.isSessionId(session) ? Io.json(folder.resolve(session)) : Json.object();
        if (!json.has("project")) return Optional.empty();
        var window = new LiveSession(
                session,
                new Workplace(projects.current(Json.text(json, "project")), Path.of(Json.text(json, "root"))),
                Path.of(Json.text(json, "transcript")),
                json.path("pid").asLong(),
                json.path("attended").asBoolean(),
                Instant.ofEpochMilli(json.path("started").asLong()),
                json.path("ended").asBoolean(),
                json.path("contextSize").asLong());
        seen.put(session, window);
        return Optional.of(window);
    }

    /** Reads only the files that this process has not seen; {@link #refresh} makes it read all again. */
    public List<LiveSession> all() {
        var windows = new ArrayList<LiveSession>();
        for (String session : Io.names(folder)) {
            LiveSession known = seen.get(session);
            if (known != null) windows.add(known);
            else get(session).ifPresent(windows::add);
        }
        return windows;
    }

    public void refresh() {
        seen.clear();
    }

    public void save(LiveSession window) {
        Disk.SCRATCH.write(
                folder.resolve(window.session()),
                Json.object()
                        .put("project", window.site().project())
                        .put("root", window.site().root().toString())
                        .put("transcript", window.transcript().toString())
                        .put("pid", window.pid())
                        .put("attended", window.attended())
                        .put("started", window.started().toEpochMilli())
                        .put("ended", window.ended())
                        .put("contextSize", window.contextSize())
                        .toString());
        seen.put(window.session(), window);
    }

    public void remove(LiveSession window) {
        Disk.SCRATCH.delete(folder.resolve(window.session()));
        seen.remove(window.session());
    }
}
