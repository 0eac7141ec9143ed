package dev.crib.entry.service;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** The service's pace. */
@ConfigMapping(prefix = "crib.timing")
public interface Timing {
    /** How long file events are gathered, so that one save is one change. */
    @WithDefault("10ms")
    Duration gather();

    /** How long a transcript gets to catch up with the hook that announced it. */
    @WithDefault("100ms")
    Duration transcriptLag();

    /** How long changes are gathered before a sync. */
    @WithDefault("20s")
    Duration syncAfter();

    /** How long the service must be idle before it merges the index and gives memory back. */
    @WithDefault("2s")
    Duration idleAfter();

    /** Between scans for whatever events have missed. */
    @WithDefault("5m")
    Duration rescan();

    /** Between scans while folders cannot be watched. */
    @WithDefault("3s")
    Duration blindRescan();
}
