package dev.crib.agent;

import dev.crib.base.system.Environment;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** How an agent talks to its hooks. */
public interface HookFormat {
    /** What the agent gives the program behind its status line. */
    record StatusLine(Optional<SessionId> session, OptionalInt percentFull) {}

    /** The variables that {@link #parse} and {@link #putOnPath} read, which a hook passes on to the service. */
    Set<String> variables();

    HookCall parse(byte[] payload, Environment hook);

    /** "" if there is nothing to say. It never allows a call: that would skip the person's permission prompt. */
    String render(HookCall call, HookReply reply);

    /** Has the session's shell find {@code crib}, wherever it is installed. */
    void putOnPath(Environment hook);

    StatusLine statusLine(String input);
}
