package dev.crib.entry.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = """
        Lay out a Claude Code plugin around the program.
        The build does this, so a release is one already.""", footer = "crib plugin target/dist")
final class PluginCommand extends CribCommand implements TakesDryRun {
    @Parameters(paramLabel = "FOLDER", description = "The folder that holds bin/crib.")
    String folder = "";

    @Override
    void run() {
        crib.installation().writePlugin(folder);
    }
}
