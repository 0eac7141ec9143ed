package dev.crib.memory.store;

import dev.crib.base.text.Text;

/** What an entry of a conversation records. */
public enum EntryType {
    USER,
    /** What a person typed into the refusal of a tool call. */
    FEEDBACK,
    /** A question of Claude's with the person's choice. */
    ANSWER,
    CLAUDE,
    PLAN,
    RAN,
    FAILED,
    EDITED,
    COMMITTED,
    /** An edit that undid an earlier one. */
    REVERTED,
    /** The whole task list, a status and a subject to a line. */
    TASKS,
    /** One task's number, status and subject. */
    TASK,
    INTERRUPTED,
    COMPACTED,
    /** The client's name for the session. */
    TITLED,
    /** The person's. */
    NAMED;

    public boolean isTitle() {
        return this == TITLED || this == NAMED;
    }

    public boolean isTyped() {
        return this == USER || this == FEEDBACK;
    }

    boolean isTask() {
        return this == TASKS || this == TASK;
    }

    boolean isCommand() {
        return this == RAN || this == FAILED;
    }

    public String label() {
        return Text.label(this);
    }
}
