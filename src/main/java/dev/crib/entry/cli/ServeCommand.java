package dev.crib.entry.cli;

import picocli.CommandLine.Command;

@Command(description = "Run the service in the foreground.", footer = "crib serve")
final class ServeCommand extends CribCommand {
    /** Reached only if the service did not start. */
    @Override
    void run() {
        terminal.line("This store has a service already.");
    }
}
