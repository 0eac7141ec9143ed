package dev.crib.entry.cli;

import dev.crib.app.Crib;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Lay out a Claude Code plugin around the program.",
            "The build does this, so a release is one already."
        },
        footer = "  crib plugin target/dist")
final class PluginCommand extends CribCommand {
    @Parameters(paramLabel = "FOLDER", description = "The folder that holds bin/crib.")
    String folder = "";

    @Mixin
    DryRun dryRun;

    @Override
    void run(Crib crib, Terminal terminal) {
        crib.installation().writePlugin(folder);
    }
}
