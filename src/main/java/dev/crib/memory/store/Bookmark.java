package dev.crib.memory.store;

import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Key;
import java.util.List;
import java.util.Set;

/**
 * How far a model has read a conversation. It is kept in the session's record, which syncs, so that what one machine
 * has read no other reads again.
 *
 * @param record the last one that was read, or "" if none was
 */
public record Bookmark(String record) {
    private static final Key<String> REFLECTED = Key.text("reflected");
    private static final Key<Boolean> UNREAD = Key.flag("unread");
    private static final Set<EntryType> WORTH_READING =
            Set.of(EntryType.USER, EntryType.FEEDBACK, EntryType.ANSWER, EntryType.FAILED, EntryType.EDITED);

    public static final Bookmark START = new Bookmark("");

    public static Bookmark in(FrontMatter session) {
        return new Bookmark(session.get(REFLECTED));
    }

    public static boolean isUnread(FrontMatter session) {
        return !session.has(REFLECTED) || session.get(UNREAD);
    }

    /** None, if this machine's copy of the conversation has not come as far. */
    public List<Conversation.Entry> following(Conversation conversation) {
        List<Conversation.Entry> entries = conversation.entries();
        int read = entries.stream().map(Conversation.Entry::record).toList().lastIndexOf(record) + 1;
        if (read == 0 && !equals(START) && conversation.whole()) return List.of();
        return entries.subList(read, entries.size());
    }

    /** A few last words of the agent's are not worth a model's call. */
    public boolean hasUnread(Conversation conversation) {
        return following(conversation).stream().map(Conversation.Entry::type).anyMatch(WORTH_READING::contains);
    }

    public FrontMatter into(FrontMatter session, Conversation conversation) {
        return session.with(REFLECTED, record).with(UNREAD, !equals(START) && hasUnread(conversation));
    }
}
