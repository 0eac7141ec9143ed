package dev.crib.entry.cli;

import dev.crib.memory.store.Note;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = """
        Hand work to other windows and to later sessions.
        With no text, lists the handoffs that are pending.""", footer = """
        crib handoff "Totals are fixed. Next: tax rounding in cart.js"
        crib handoff --close k3v9x2ab""")
final class HandoffCommand extends CribCommand implements TakesJson {
    @Option(names = "--close", paramLabel = "ID", description = "Close a handoff that has been dealt with.")
    String close = "";

    @Mixin
    TextArgument text;

    @Override
    void run() {
        if (!close.isEmpty()) {
            print("Closed", crib.work().closeHandoff(close));
        } else if (!text.words.isEmpty()) {
            print("Handed off as", crib.notes().handOff(text.required()));
        } else {
            List<Note> pending = crib.work().handoffs();
            print(Map.of("handoffs", pending), pending.stream().map(Note::pointer), "No handoff is pending.");
        }
    }
}
