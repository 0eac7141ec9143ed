package dev.crib.agent;

import java.nio.file.Path;
import java.util.Optional;

/**
 * One event, and the session that it is from.
 *
 * @param name what the agent calls the event
 * @param subagent its id, if the event is a subagent's
 * @param folder the working directory, which follows the agent's {@code cd} as {@code launchFolder} does not
 * @param pid the agent's process, or 0 if it is unknown
 * @param contextSize the model's window in tokens, or 0 if the event does not give it
 */
public record HookCall(
        String name,
        HookEvent event,
        Optional<SessionId> session,
        Optional<String> subagent,
        Path transcript,
        Path folder,
        Path launchFolder,
        long pid,
        boolean attended,
        long contextSize) {}
