package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import dev.crib.app.Crib;
import dev.crib.memory.store.Note;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Hand work to other windows and to later sessions.",
            "With no text, lists the handoffs that are pending."
        },
        footer = {
            "  crib handoff \"Totals are fixed. Next: tax rounding in cart.js\"",
            "  crib handoff --close k3v9x2ab"
        })
final class HandoffCommand extends CribCommand {
    @Option(names = "--close", paramLabel = "ID", description = "Close a handoff that has been dealt with.")
    String close = "";

    @Mixin
    AsJson json;

    @Mixin
    TextArgument text;

    @Override
    void run(Crib crib, Terminal terminal) {
        if (!close.isEmpty()) {
            json.print(terminal, "Closed", crib.work().closeHandoff(close));
        } else if (!text.words.isEmpty()) {
            json.print(terminal, "Handed off as", crib.notes().handOff(text.required(terminal)));
        } else {
            List<Note> pending = crib.work().handoffs();
            json.print(
                    terminal,
                    Map.of("handoffs", pending),
                    pending.isEmpty()
                            ? "No handoff is pending."
                            : pending.stream().map(Note::pointer).collect(joining("\n")));
        }
    }
}
