package dev.crib.agent;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The agent's own client, as a way to ask a small model one question. The client holds the login, never Crib. */
public interface Model {
    /**
     * What came of one call.
     *
     * @param tokens all that went in and came out, or 0 if the client does not say
     * @param failure why there is no answer, or ""
     */
    record Reply(String answer, long tokens, double dollars, String failure) {}

    /** It reads the question on standard input, and has no tools, hooks or instructions. It keeps no transcript. */
    List<String> command(String schema);

    /** The variables for it: those given, but none that ties it to a running session. */
    Map<String, String> variables(Map<String, String> given);

    /** Empty unless the output is the client's. */
    Optional<Reply> read(String output);
}
