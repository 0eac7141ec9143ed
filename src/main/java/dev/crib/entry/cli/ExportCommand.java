package dev.crib.entry.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = """
        Write a MEMORY.md that a team can commit.
        It holds the project's confirmed notes: no conversations, and nothing global.""", footer = "crib export docs/MEMORY.md")
final class ExportCommand extends CribCommand implements TakesDryRun {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "The default is MEMORY.md at the project's root.")
    String given = "";

    @Override
    void run() {
        done("Wrote " + crib.reports().export(given) + ". Read it before you commit it.");
    }
}
