package dev.crib.entry.cli;

import dev.crib.app.Crib;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {"Review the last seven days, and write a report.", "It proposes; it changes no note."},
        footer = "  crib reflect")
final class ReflectCommand extends CribCommand {
    @Mixin
    AsJson json;

    @Override
    void run(Crib crib, Terminal terminal) {
        json.print(terminal, crib.reports().reflect());
    }
}
