package dev.crib.entry.cli;

import dev.crib.feature.sync.Sync;
import picocli.CommandLine.Command;

@Command(description = "Push to the remote, and change nothing here.", footer = "crib backup")
final class BackupCommand extends SyncingCommand implements TakesDryRun {
    @Override
    void run() {
        sync(Sync.Request.of(Sync.Mode.PUSH_ONLY));
    }
}
