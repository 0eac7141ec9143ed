package dev.crib.memory.store;

import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import java.nio.file.Path;
import java.time.Instant;

/**
 * A session that has started and has not yet been completely captured.
 *
 * @param pid the client's process, or 0 if it is unknown
 * @param contextSize the model's window in tokens, or 0 until a hook has given it
 */
public record LiveSession(
        String session,
        Workplace site,
        Path transcript,
        long pid,
        boolean attended,
        Instant started,
        boolean ended,
        long contextSize) {
    private static final int IDLE_DAYS = 1;
    private static final int IDLE_DAYS_WITH_PROCESS = 30;

    public boolean isRunning() {
        return pid > 0 && !ended && ProcessHandle.of(pid).isPresent();
    }

    /** Whether it has gone without saying so. A process id can be reused, so long silence counts as well. */
    public boolean wasKilled() {
        if (ended) return false;
        if (pid > 0 && !isRunning()) return true;
        int days = pid > 0 ? IDLE_DAYS_WITH_PROCESS : IDLE_DAYS;
        return Dates.daysSince(started) > days && Dates.daysSince(Io.modified(transcript)) > days;
    }

    public boolean isOver() {
        return ended || wasKilled();
    }

    public LiveSession end() {
        return new LiveSession(session, site, transcript, pid, attended, started, true, contextSize);
    }

    public LiveSession withContextSize(long tokens) {
        return new LiveSession(session, site, transcript, pid, attended, started, ended, tokens);
    }
}
