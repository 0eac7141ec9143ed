package dev.crib.entry.cli;

import dev.crib.app.Crib;
import dev.crib.feature.sync.Sync;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Push to the remote, and change nothing here.", footer = "  crib backup")
final class BackupCommand extends CribCommand {
    @Mixin
    AsJson json;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Crib crib, Terminal terminal) {
        new SyncView(terminal, json, dryRun).sync(crib, Sync.Request.of(Sync.Mode.PUSH_ONLY));
    }
}
