package dev.crib.app;

import dev.crib.memory.search.Change;
import dev.crib.memory.store.ChangeSet;
import dev.crib.memory.store.LiveSession;
import java.util.List;

/** Where the work goes that follows a write or a hook: into the service's streams, or else done by this process. */
public interface Background {
    /** A transaction has changed these files. */
    void committed(ChangeSet changes);

    /** The index has taken in these changes. */
    void indexed(List<Change> changes);

    /** Makes the index as current as it cheaply can be, before it is read. */
    void refresh();

    /** Returns when what this process has written can be read from the index. */
    void awaitWrites();

    /** A request is over. */
    default void finish() {}

    void sessionOpened(LiveSession session);

    default void turnStarted(LiveSession session) {}

    /** {@code every} is the number of turns between captures. */
    void turnEnded(LiveSession session, int every);

    /** A compaction or an exit: a good moment to sync and to reflect, for a process that may wait on a network. */
    default void milestone() {}
}
