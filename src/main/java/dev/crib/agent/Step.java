package dev.crib.agent;

import java.time.Instant;

/** Something that happened in a conversation. */
public sealed interface Step {
    Stamp stamp();

    /** Where and when. {@code position} is that of the step's record in its transcript. */
    record Stamp(String record, Instant time, long position, String folder, String branch, boolean headless) {}

    /** A prompt that a person typed, between turns or during one. */
    record Prompt(Stamp stamp, String text) implements Step {}

    record Reply(Stamp stamp, String text) implements Step {}

    /** A finished call. Calls that were issued together share a {@code message}; {@code issued} is its position. */
    record ToolRun(Stamp stamp, Action action, String message, long issued, boolean failed, String output)
            implements Step {}

    /** A call that was refused; {@code feedback} is what the person typed into the refusal, if anything. */
    record Denial(Stamp stamp, String tool, Action action, boolean byPerson, String feedback) implements Step {}

    record Interruption(Stamp stamp) implements Step {}

    record Compaction(Stamp stamp) implements Step {}

    /** A name that the person or the client gave the session. */
    record Title(Stamp stamp, String text, boolean byPerson) implements Step {}
}
