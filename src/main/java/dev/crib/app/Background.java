package dev.crib.app;

import dev.crib.memory.store.LiveSession;

/** Work that a hook sets off. The service queues it; without the service, the hook does it. */
public interface Background {
    /** Makes the index as current as it cheaply can be, before it is read. */
    void refresh();

    void windowOpened(LiveSession window);

    void turnStarted(LiveSession window);

    /** {@code every} is the number of turns between captures. */
    void turnEnded(LiveSession window, int every);

    /** A compaction or an exit: a good moment to sync. Without the service nothing is, because a hook never waits on a network. */
    default void milestone() {}

    static Background inline(Crib crib) {
        return new Background() {
            @Override
            public void refresh() {
                crib.index.reconcile();
            }

            @Override
            public void windowOpened(LiveSession window) {
                crib.sweep();
                // Before the window is listed, so that it is not told of changes made before it began.
                crib.index.verify();
            }

            @Override
            public void turnStarted(LiveSession window) {}

            @Override
            public void turnEnded(LiveSession window, int every) {
                crib.recorder.afterTurn(window, every);
                crib.publish("");
            }
        };
    }
}
