package dev.crib.agent;

import dev.crib.agent.claude.ToolCall;
import java.time.Instant;

/** Something that happened in a conversation. */
public sealed interface Step {
    Stamp stamp();

    /** Where and when: {@code offset} is the byte at which the step's record starts. */
    record Stamp(String record, Instant time, long offset, String folder, String branch, boolean headless) {}

    /** A prompt that a person typed, between turns or during one. */
    record Prompt(Stamp stamp, String text) implements Step {}

    record Reply(Stamp stamp, String text) implements Step {}

    /** A finished call. {@code message} is shared by calls that Claude issued together; {@code startOffset} is where it was issued. */
    record ToolRun(Stamp stamp, ToolCall call, String message, long startOffset, boolean failed, String output)
            implements Step {}

    /** A call that was refused; {@code feedback} is what the person typed into the refusal, if anything. */
    record Denial(Stamp stamp, ToolCall call, boolean byPerson, String feedback) implements Step {}

    record Interruption(Stamp stamp) implements Step {}

    record Compaction(Stamp stamp) implements Step {}

    /** A name that the person or the client gave the session. */
    record Title(Stamp stamp, String text) implements Step {}
}
