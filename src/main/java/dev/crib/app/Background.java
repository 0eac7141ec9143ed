package dev.crib.app;

import dev.crib.window.Window;

/** Work that a hook sets off. The service queues it; without the service, the hook does it. */
public interface Background {
    /** Makes the index as current as it cheaply can be, before it is read. */
    void refresh();

    void windowOpened(Window window);

    void turnStarted(Window window);

    /** {@code every} is the number of turns between captures. */
    void turnEnded(Window window, int every);

    /** A compaction or an exit: a good moment to sync. Without the service nothing is, because a hook never waits on a network. */
    default void milestone() {}

    static Background inline(Crib crib) {
        return new Background() {
            @Override
            public void refresh() {
                crib.index.reconcile();
            }

            @Override
            public void windowOpened(Window window) {
                crib.sweep();
                // Before the window is listed, so that it is not told of changes made before it began.
                crib.index.verify();
            }

            @Override
            public void turnStarted(Window window) {}

            @Override
            public void turnEnded(Window window, int every) {
                crib.recorder.afterTurn(window, every);
                crib.publish("");
            }
        };
    }
}
