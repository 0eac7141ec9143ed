package dev.crib.agent;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** An agent's own record of its conversations. A position in one only grows, and means nothing else to Crib. */
public interface Transcripts {
    /** {@code end} is the position that it has reached. */
    record File(String agent, SessionId session, Path path, long end) {}

    /** How far a transcript has been read. By {@code check}, the agent tells whether it is the same one up to there. */
    record Cursor(long position, String check) {}

    /** Every main conversation's. Subagents' are left out. */
    List<File> all();

    /** The folder that the session was started in. */
    Optional<Path> launchFolder(Path transcript);

    /** Where to go on from: the cursor's position, or 0 if the transcript was cut or replaced. */
    long resume(Path transcript, Cursor cursor);

    /** Reads on, and stops before calls that have no result yet, so that the next read sees them whole. */
    Cursor read(Path transcript, long from, Consumer<Step> steps);

    /** How much of the model's context the conversation takes; 0 if there is no reply since the last compaction. */
    long contextTokens(Path transcript);
}
