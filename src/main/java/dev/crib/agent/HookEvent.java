package dev.crib.agent;

/** What has happened. No switch over it has a default, so a new event does not compile until it is dealt with. */
public sealed interface HookEvent {
    /** What a session's context holds as it starts. */
    enum Start {
        EMPTY,
        RESUMED,
        COMPACTED
    }

    /** How an action ended. */
    enum Outcome {
        SUCCEEDED,
        FAILED,
        INTERRUPTED
    }

    record SessionStarted(Start start) implements HookEvent {}

    /** {@code typed} is "" if no person typed it. */
    record Prompted(String typed) implements HookEvent {}

    record ActionProposed(Action action) implements HookEvent {}

    record ActionFinished(Action action, Outcome outcome, String output) implements HookEvent {}

    record SubagentStarted(String type) implements HookEvent {}

    record TurnEnded() implements HookEvent {}

    record Compacting() implements HookEvent {}

    record SessionEnded() implements HookEvent {}

    /** Agents gain events faster than Crib is released, so a new name is no error. */
    record Unrecognised() implements HookEvent {}
}
