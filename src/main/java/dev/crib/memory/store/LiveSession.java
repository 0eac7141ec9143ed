package dev.crib.memory.store;

import dev.crib.agent.SessionId;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import java.nio.file.Path;
import java.time.Instant;

/**
 * A session that has started and has not yet been completely captured.
 *
 * @param pid the agent's process, or 0 if it is unknown
 * @param contextSize the model's window in tokens, or 0 until a hook has given it
 */
public record LiveSession(
        SessionId id,
        String agent,
        Workplace place,
        Path transcript,
        long pid,
        boolean attended,
        Instant started,
        boolean ended,
        long contextSize) {
    private static final int IDLE_DAYS = 1;
    private static final int IDLE_DAYS_WITH_PROCESS = 30;

    /** It may have gone without saying so. A process id can be reused, so long silence counts as well. */
    public boolean isOverAt(Instant now) {
        if (ended || (pid > 0 && ProcessHandle.of(pid).isEmpty())) return true;
        int days = pid > 0 ? IDLE_DAYS_WITH_PROCESS : IDLE_DAYS;
        return Dates.daysBetween(started, now) > days && Dates.daysBetween(Io.modified(transcript), now) > days;
    }

    public LiveSession end() {
        return new LiveSession(id, agent, place, transcript, pid, attended, started, true, contextSize);
    }

    public LiveSession withContextSize(long tokens) {
        return new LiveSession(id, agent, place, transcript, pid, attended, started, ended, tokens);
    }
}
