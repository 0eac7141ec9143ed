package dev.crib.entry.service;

import java.lang.ref.WeakReference;
import org.graalvm.nativeimage.ImageInfo;
import org.graalvm.nativeimage.RuntimeOptions;

/** Gives memory back to the system once the service has fallen idle. */
final class Footprint {
    private static final long WORTH_COLLECTING = 2 << 20;
    private static final String SPARE_HEAP = "MaxHeapFree";

    private long usedAfterLast;

    /** Any collection clears it. After one, the heap is as large as it was, however little of it is in use. */
    private WeakReference<Object> uncollected = new WeakReference<>(new Object());

    /** It also unmaps index files that are gone. */
    void shrink() {
        if (!uncollected.refersTo(null) && used() < usedAfterLast + WORTH_COLLECTING) return;
        keepSpare(1);
        System.gc();
        keepSpare(0);
        usedAfterLast = used();
        uncollected = new WeakReference<>(new Object());
    }

    /** With 0, the image's collector keeps a whole young generation for reuse. */
    private static void keepSpare(long bytes) {
        if (ImageInfo.inImageRuntimeCode()) RuntimeOptions.set(SPARE_HEAP, bytes);
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
