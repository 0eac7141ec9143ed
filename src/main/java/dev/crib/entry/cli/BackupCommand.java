package dev.crib.entry.cli;

import dev.crib.app.Syncing;
import dev.crib.feature.sync.Sync;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Push to the remote, and change nothing here.", footer = "  crib backup")
final class BackupCommand extends CribCommand {
    @Mixin
    AsJson json;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        SyncView.print(context, json, new Syncing(context.crib()).run(Sync.Mode.PUSH_ONLY, Map.of()));
    }
}
