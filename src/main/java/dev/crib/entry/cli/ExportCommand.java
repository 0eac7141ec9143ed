package dev.crib.entry.cli;

import dev.crib.app.Crib;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Write a MEMORY.md that a team can commit.",
            "It holds the project's confirmed notes: no conversations, and nothing global."
        },
        footer = "  crib export docs/MEMORY.md")
final class ExportCommand extends CribCommand {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "The default is MEMORY.md at the project's root.")
    String given = "";

    @Mixin
    DryRun dryRun;

    @Override
    void run(Crib crib, Terminal terminal) {
        dryRun.done(terminal, "Wrote " + crib.reports().export(given) + ". Read it before you commit it.");
    }
}
