package dev.crib.entry.cli;

import dev.crib.app.Crib;
import picocli.CommandLine.Command;

@Command(description = "Run the service in the foreground.", footer = "  crib serve")
final class ServeCommand extends CribCommand {
    /** Reached only if the service did not start. */
    @Override
    void run(Crib crib, Terminal terminal) {
        terminal.line("This store has a service already.");
    }
}
