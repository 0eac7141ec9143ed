package dev.crib.feature.reflect;

import dev.crib.agent.SessionId;
import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Pasted;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Quote;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks from a conversation what can teach something: the person's words, what led to them, and failed commands. */
final class Excerpts {
    private static final int PROMPT = 1400;
    private static final int BEFORE_A_PROMPT = 200;
    private static final int LAST_WORDS = 600;
    private static final int COMMAND = 200;
    private static final int ERROR = 220;
    private static final int AFTER_A_FAILURE = 3;

    private final SessionId session;
    private final List<Line> lines = new ArrayList<>();
    private final Set<String> seen = new HashSet<>();
    private Conversation.@Nullable Entry reply;
    private int following;

    private Excerpts(SessionId session) {
        this.session = session;
    }

    static List<Line> of(SessionId session, List<Conversation.Entry> entries) {
        var excerpts = new Excerpts(session);
        entries.forEach(excerpts::accept);
        excerpts.addReply(LAST_WORDS, LAST_WORDS / 2);
        return excerpts.lines;
    }

    private void accept(Conversation.Entry entry) {
        switch (entry.type()) {
            case USER, FEEDBACK -> addPrompt(entry);
            case ANSWER -> add("User chose", Origin.PERSON, entry, ends(entry.text(), PROMPT / 3, PROMPT / 6));
            case INTERRUPTED -> {
                if (!entry.text().isEmpty())
                    add("Claude was stopped at", Origin.MODEL, entry, Text.line(entry.text(), COMMAND));
            }
            case CLAUDE -> {
                reply = entry;
                if (following > 0 && --following > 0) addReply(COMMAND, COMMAND);
            }
            case FAILED -> addFailure(entry);
            case RAN -> {
                if (following-- > 0) add("Then ran", Origin.TOOL, entry, ends(entry.text(), COMMAND, COMMAND * 3 / 4));
            }
            // A failure that an edit mends is an ordinary bug.
            case EDITED -> following = 0;
            default -> {}
        }
    }

    private void addPrompt(Conversation.Entry entry) {
        following = 0;
        if (seen.add(entry.text())) addReply(BEFORE_A_PROMPT, 0);
        reply = null;
        if (Pasted.replaced(entry.text(), "").isBlank()) return;
        add("User", Origin.PERSON, entry, ends(Pasted.replaced(entry.text(), "(pasted text)"), PROMPT, PROMPT * 2 / 3));
    }

    private void addFailure(Conversation.Entry entry) {
        String[] parts = entry.text().split("\n", 2);
        String error = parts.length == 1 ? "" : ends(parts[1], ERROR, ERROR * 2 / 3);
        if (!seen.add(CommandShape.of(parts[0]).names() + error)) return;
        add("Failed", Origin.TOOL, entry, ends(parts[0], COMMAND, COMMAND * 3 / 4) + " => " + error);
        following = AFTER_A_FAILURE;
    }

    private void addReply(int limit, int opening) {
        if (reply == null) return;
        lines.removeIf(line -> reply != null
                && line.quote().record().equals(reply.record())
                && line.quote().by() == Origin.MODEL);
        add("Claude", Origin.MODEL, reply, ends(reply.text(), limit, opening));
    }

    private void add(String speaker, Origin by, Conversation.Entry entry, String text) {
        lines.add(new Line(speaker, new Quote(by, session, entry.record(), entry.time(), text)));
    }

    /** On one line, so that it cannot pass for a line of the pack, and without its middle if it is over the limit. */
    private static String ends(String text, int limit, int opening) {
        String line = Text.oneLine(Redactor.redact(text));
        if (line.length() <= limit) return line;
        int from = line.length() - (limit - opening);
        if (from < line.length() && Character.isLowSurrogate(line.charAt(from))) from++;
        return Text.clip(line, opening) + line.substring(from);
    }
}
