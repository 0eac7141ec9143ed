package dev.crib.memory.store;

import dev.crib.agent.SessionId;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The register of live sessions, one small file each. */
public final class LiveSessions {
    private record Stored(
            String agent,
            Scope project,
            Path root,
            Path transcript,
            long pid,
            boolean attended,
            Instant started,
            boolean ended,
            long contextSize) {}

    static {
        Json.prepare(Stored.class);
    }

    private final NoteStore store;
    private final Path folder;
    private final Projects projects;
    private final Map<String, LiveSession> seen = new ConcurrentHashMap<>();

    public LiveSessions(NoteStore store, Projects projects) {
        this.store = store;
        this.folder = store.layout().local("windows");
        this.projects = projects;
    }

    public Optional<LiveSession> get(SessionId id) {
        return Io.json(folder.resolve(id.value()), Stored.class).map(it -> {
            var place = new Workplace(projects.current(it.project), it.root);
            var session = new LiveSession(
                    id, it.agent, place, it.transcript, it.pid, it.attended, it.started, it.ended, it.contextSize);
            seen.put(id.value(), session);
            return session;
        });
    }

    /** Reads only the files that this process has not seen; {@link #refresh} makes it read all again. */
    public List<LiveSession> all() {
        return Io.names(folder).stream()
                .flatMap(name -> Optional.ofNullable(seen.get(name)).or(() -> get(new SessionId(name))).stream())
                .toList();
    }

    public boolean isOver(LiveSession session) {
        return session.isOverAt(store.now());
    }

    public void refresh() {
        seen.clear();
    }

    public void save(LiveSession it) {
        var stored = new Stored(
                it.agent(),
                it.place().project(),
                it.place().root(),
                it.transcript(),
                it.pid(),
                it.attended(),
                it.started(),
                it.ended(),
                it.contextSize());
        store.disk().scratch().writeJson(folder.resolve(it.id().value()), stored);
        seen.put(it.id().value(), it);
    }

    public void remove(LiveSession session) {
        store.disk().scratch().delete(folder.resolve(session.id().value()));
        seen.remove(session.id().value());
    }
}
