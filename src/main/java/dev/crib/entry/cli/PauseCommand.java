package dev.crib.entry.cli;

import picocli.CommandLine.Command;

/** Stops and restarts capture. */
final class PauseCommand {
    private PauseCommand() {}

    @Command(description = """
            Stop recording conversations.
            What is said until `crib resume` is never recorded, not even by a backfill.""", footer = "crib pause")
    static final class Pause extends CribCommand {
        @Override
        void run() {
            terminal.line((crib.recording().setPaused(true) ? "Paused" : "Already paused")
                    + ": no conversation is recorded until `crib resume`.");
        }
    }

    @Command(description = "Record conversations again.", footer = "crib resume")
    static final class Resume extends CribCommand {
        @Override
        void run() {
            terminal.line(crib.recording().setPaused(false) ? "Recording again." : "Crib was not paused.");
        }
    }
}
