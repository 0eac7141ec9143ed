package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import dev.crib.app.Caller;
import dev.crib.base.text.CribException;
import dev.crib.feature.notes.Handoffs;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Workplace;
import java.util.List;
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
    void run(Context context) {
        Caller caller = context.caller();
        Terminal terminal = context.terminal();
        if (!close.isEmpty()) {
            Note note = caller.liveNote(close);
            if (note.kind() != Kind.HANDOFF)
                throw new CribException(
                        note.id() + " is a " + note.kind() + ", not a handoff. `crib handoff` lists those.");
            report(context, json, new Handoffs(context.crib().store).close(note), "Closed ");
        } else if (!text.words.isEmpty()) {
            report(context, json, caller.handOff(text.required(terminal)), "Handed off as ");
        } else {
            Workplace site = caller.site();
            List<Note> pending = Handoffs.pending(caller.catalog(), site);
            if (json.on) terminal.json(listing("handoffs", pending.stream().map(Note::toJson)));
            else
                terminal.line(
                        pending.isEmpty()
                                ? "No handoff is pending."
                                : pending.stream().map(Handoffs::pointer).collect(joining("\n")));
        }
    }
}
