package dev.crib.entry.cli;

import dev.crib.entry.service.Service;
import picocli.CommandLine.Command;

@Command(description = "Run the service in the foreground.", footer = "  crib serve")
final class ServeCommand extends CribCommand {
    @Override
    void run(Context context) {
        if (!Service.serve(context.crib().environment)) context.terminal().line("This store has a service already.");
    }
}
