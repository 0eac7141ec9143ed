package dev.crib.feature.context;

import dev.crib.memory.search.TermSet;
import java.util.List;

/** A request that Claude judge whether a prompt is worth saving, and the terms of the points that led to it. */
public record Nomination(Message message, List<TermSet> points) {
    public static final Nomination NONE = new Nomination(Message.NONE, List.of());
    static final String COMMAND = "crib save";

    /** Only a nomination names the command, so text that quotes it gets a space that does not break. */
    public Message after(Message others) {
        return new Message(others.text().replace(COMMAND, COMMAND.replace(' ', '\u00A0')), others.items()).and(message);
    }
}
