package dev.crib;

import org.graalvm.nativeimage.ImageInfo;
import org.graalvm.nativeimage.VMRuntime;
import org.graalvm.nativeimage.c.function.CFunction;

/** An image that parses no runtime options sets up no signals, so writing to a closed socket or pipe would kill it. */
final class Signals {
    private static final int BROKEN_PIPE = 13;
    private static final int FILE_TOO_LARGE = 25;
    private static final long IGNORE = 1;

    private Signals() {}

    static void handleAll() {
        if (ImageInfo.inImageRuntimeCode()) VMRuntime.initialize();
    }

    /** All that a hook needs, without the thread that the full set-up starts. */
    static void surviveFailedWrites() {
        if (!ImageInfo.inImageRuntimeCode()) return;
        signal(BROKEN_PIPE, IGNORE);
        signal(FILE_TOO_LARGE, IGNORE);
    }

    @CFunction
    private static native long signal(int number, long handler);
}
