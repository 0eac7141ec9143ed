package dev.crib.feature.capture;

import dev.crib.base.system.Io;
import dev.crib.base.system.Problems;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.LiveSessions;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Decides when live sessions are captured, and completes those that ended or were killed. */
public final class Recorder {
    private final Capture capture;
    private final LiveSessions windows;
    private final Problems problems;
    private final Map<String, Long> capturedSize = new ConcurrentHashMap<>();

    public Recorder(Capture capture, LiveSessions windows, Problems problems) {
        this.capture = capture;
        this.windows = windows;
        this.problems = problems;
    }

    /** After a turn: captures if {@code every} turns have passed. 0 never does. */
    public void afterTurn(LiveSession window, int every) {
        if (every > 0) attempt(window, every == 1 ? 0 : every, false);
    }

    public void now(LiveSession window) {
        attempt(window, 0, false);
    }

    /** Before a briefing: whatever the project's other sessions have left uncaptured. */
    public void catchUp(LiveSession starting) {
        for (LiveSession window : windows.all()) {
            if (window.session().equals(starting.session())
                    || !window.site().project().equals(starting.site().project())) continue;
            if (window.wasKilled()) complete(window);
            // A session whose process is unknown may have been killed. If it goes on, the mark is taken off again.
            else if (hasGrown(window) && (window.ended() || window.pid() == 0)) attempt(window, 0, !window.ended());
        }
    }

    /** Completes every session that is over. The client may write a last record just after it ends. */
    public void sweep() {
        windows.refresh();
        for (LiveSession window : windows.all()) {
            if (window.isOver()
                    && Io.modified(window.transcript()).isBefore(Instant.now().minusSeconds(5))) complete(window);
        }
    }

    private void complete(LiveSession cached) {
        windows.get(cached.session()).filter(LiveSession::isOver).ifPresent(window -> {
            if (!attempt(window, 0, !window.ended())) return;
            if (windows.get(window.session()).equals(Optional.of(window))) windows.remove(window);
            capturedSize.remove(window.session());
        });
    }

    private boolean hasGrown(LiveSession window) {
        return Io.size(window.transcript()) != capturedSize.getOrDefault(window.session(), 0L);
    }

    private boolean attempt(LiveSession window, int turns, boolean recovered) {
        long size = Io.size(window.transcript());
        return problems.attempt("capture-" + window.session(), "A conversation could not be recorded", () -> {
            capture.run(window, turns, recovered);
            if (turns == 0) capturedSize.put(window.session(), size);
        });
    }
}
