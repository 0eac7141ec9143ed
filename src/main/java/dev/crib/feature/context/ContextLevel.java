package dev.crib.feature.context;

import dev.crib.agent.Transcripts;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.EntryType;
import dev.crib.memory.store.LiveSession;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The points at which a filling context calls for something. Each is acted on once. */
public enum ContextLevel {
    HALF(50, "/compact at the next natural break would keep replies sharp."),
    CHECKPOINT(60, "The conversation so far is saved."),
    CROWDED(75, "Once the current step is done, a fresh start with /clear is advisable."),
    NEARLY_FULL(85, "A continuation is saved, and is loaded first after /clear or a restart.");

    public final int percent;
    private final String advice;

    ContextLevel(int percent, String advice) {
        this.percent = percent;
        this.advice = advice;
    }

    /** Empty until a hook has said how large the model's window is. */
    public static OptionalInt percentOf(LiveSession session, Transcripts transcripts) {
        return session.contextSize() == 0
                ? OptionalInt.empty()
                : OptionalInt.of((int) (100 * transcripts.contextTokens(session.transcript()) / session.contextSize()));
    }

    /** What to say at this level. {@code saved} is whether the conversation could be. */
    public String message(int reached, boolean saved) {
        ContextLevel unsaved = compareTo(CROWDED) < 0 ? HALF : CROWDED;
        return "The context is " + reached + "% full. " + (saved ? this : unsaved).advice;
    }

    public static Optional<ContextLevel> reachedAt(int percent) {
        return Stream.of(values()).filter(level -> percent >= level.percent).max(Comparator.naturalOrder());
    }

    /**
     * Whether now is a good moment to compact, from how full the context is and what the conversation is in the middle
     * of.
     */
    public static String advise(OptionalInt percent, Conversation conversation) {
        String busy = unfinished(conversation);
        String used = percent.isPresent()
                ? "The context is " + percent.getAsInt() + "% full. "
                : "How full the context is becomes known after the first reply. ";
        if (percent.orElse(0) >= CROWDED.percent)
            return used + "Save a continuation with `crib state --continue`, then /clear"
                    + (busy.isEmpty() ? "." : ", though " + busy + ".");
        if (percent.isPresent() && percent.getAsInt() < HALF.percent) return used + "There is no need to compact.";
        if (busy.isEmpty()) return used + "This is a natural break: compact now.";
        return used + "Wait: " + busy + ", and compacting would lose the details.";
    }

    /** What the last action since the last commit has left open, or "". */
    private static String unfinished(Conversation conversation) {
        for (Conversation.Entry entry : conversation.entries().reversed()) {
            if (entry.type() == EntryType.COMMITTED || entry.type() == EntryType.RAN) break;
            if (entry.type() == EntryType.FAILED) return "the last command failed";
            if (entry.type() == EntryType.EDITED) return "the latest edits have not been run yet";
        }
        return "";
    }
}
