package dev.crib.entry.cli;

import dev.crib.app.Syncing;
import dev.crib.feature.sync.Sync;
import dev.crib.feature.sync.SyncReport;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Set up a new machine, or mend a damaged store, from the remote.",
            "It sends nothing, and keeps both versions of a file that differs."
        },
        footer = "  crib recover git@example.com:me/memory.git")
final class RecoverCommand extends CribCommand {
    @Parameters(paramLabel = "URL", arity = "0..1", description = "The default is the remote that is already set.")
    String url = "";

    @Mixin
    SyncCommand.MachineName machine;

    @Mixin
    AsJson json;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        var syncing = new Syncing(context.crib());
        SyncReport report = url.isEmpty()
                ? syncing.run(Sync.Mode.RECOVER, Map.of())
                : syncing.sync().recover(url, machine.name());
        SyncView.print(context, json, report);
        if (!report.held.isEmpty()
                && !dryRun.on
                && !json.on
                && context.terminal().confirms("Accept these now?"))
            SyncView.print(context, json, syncing.run(Sync.Mode.RECOVER, report.held));
    }
}
