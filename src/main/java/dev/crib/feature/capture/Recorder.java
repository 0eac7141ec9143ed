package dev.crib.feature.capture;

import dev.crib.agent.SessionId;
import dev.crib.base.system.Io;
import dev.crib.base.system.Problems;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.LiveSessions;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Decides when live sessions are captured, and completes those that ended or were killed. */
public final class Recorder {
    private static final String CONSEQUENCE = "A conversation could not be recorded";

    private final Capture capture;
    private final LiveSessions live;
    private final Problems problems;
    private final Clock clock;
    private final Map<SessionId, Long> capturedSize = new ConcurrentHashMap<>();

    public Recorder(Capture capture, LiveSessions live, Problems problems, Clock clock) {
        this.capture = capture;
        this.live = live;
        this.problems = problems;
        this.clock = clock;
    }

    /** After a turn: captures if {@code every} turns have passed. A failure is kept for the person, and thrown. */
    public void afterTurn(LiveSession session, int every) {
        problems.track(job(session), CONSEQUENCE, () -> run(session, every == 1 ? 0 : every, false));
    }

    public void now(LiveSession session) {
        attempt(session, false);
    }

    /** Before a briefing: whatever the project's other sessions have left uncaptured. Says whether there was any. */
    public boolean catchUp(LiveSession starting) {
        boolean captured = false;
        for (LiveSession other : live.all()) {
            if (other.id().equals(starting.id())
                    || !other.place().project().equals(starting.place().project())) continue;
            if (!other.ended() && live.isOver(other)) captured |= complete(other);
            // A session whose process is unknown may have been killed. If it goes on, the mark is taken off again.
            else if ((other.ended() || other.pid() == 0)
                    && Io.size(other.transcript()) != capturedSize.getOrDefault(other.id(), 0L))
                captured |= attempt(other, !other.ended());
        }
        return captured;
    }

    /** Completes every session that is over. The agent may write a last record just after it ends. */
    public void sweep() {
        live.refresh();
        Instant settled = clock.instant().minusSeconds(5);
        for (LiveSession session : live.all())
            if (live.isOver(session) && Io.modified(session.transcript()).isBefore(settled)) complete(session);
    }

    private boolean complete(LiveSession cached) {
        Optional<LiveSession> over = live.get(cached.id()).filter(live::isOver);
        if (over.isEmpty() || !attempt(over.get(), !over.get().ended())) return false;
        if (live.get(cached.id()).equals(over)) live.remove(cached);
        capturedSize.remove(cached.id());
        return true;
    }

    private boolean attempt(LiveSession session, boolean recovered) {
        return problems.attempt(job(session), CONSEQUENCE, () -> run(session, 0, recovered));
    }

    private void run(LiveSession session, int turns, boolean recovered) {
        long size = Io.size(session.transcript());
        capture.run(session, turns, recovered);
        if (turns == 0) capturedSize.put(session.id(), size);
    }

    private static String job(LiveSession session) {
        return "capture-" + session.id();
    }
}
