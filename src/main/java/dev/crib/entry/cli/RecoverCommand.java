package dev.crib.entry.cli;

import dev.crib.feature.sync.Sync;
import dev.crib.feature.sync.SyncReport;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = """
        Set up a new machine, or mend a damaged store, from the remote.
        It sends nothing, and keeps both versions of a file that differs.""", footer = "crib recover git@example.com:me/memory.git")
final class RecoverCommand extends SyncingCommand implements TakesDryRun {
    @Parameters(paramLabel = "URL", arity = "0..1", description = "The default is the remote that is already set.")
    String url = "";

    @Mixin
    SyncCommand.MachineName machine;

    @Override
    void run() {
        Optional<Sync.Address> remote =
                url.isEmpty() ? Optional.empty() : Optional.of(crib.machines().address(url, machine.given));
        SyncReport report = sync(new Sync.Request(Sync.Mode.RECOVER, Map.of(), remote));
        if (!report.held.isEmpty() && !dryRun && !json && terminal.confirms("Accept these now?"))
            sync(new Sync.Request(Sync.Mode.RECOVER, report.held, Optional.empty()));
    }
}
