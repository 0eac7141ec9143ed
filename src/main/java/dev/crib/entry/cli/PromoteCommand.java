package dev.crib.entry.cli;

import dev.crib.app.Promoting;
import dev.crib.memory.search.Twins;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = """
        Write trusted notes into CLAUDE.md, or make them global.
        With no id, offers the notes of confidence 0.8 and over.""", footer = """
        crib promote
        crib promote k3v9x2ab --file CLAUDE.local.md
        crib promote --global k3v9x2ab""")
final class PromoteCommand extends CribCommand implements TakesJson, TakesDryRun {
    @Parameters(paramLabel = "ID", arity = "0..*", description = "The notes that you approve.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--global", description = "Lift project notes to every project instead.")
    boolean global;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "The default is the project's CLAUDE.md, or your own for a global note.")
    String file = "";

    @Override
    void run() {
        if (ids.isEmpty()) {
            Promoting.Offer offer = crib.promoting().offer(global);
            print(offer, () -> offer(offer));
        } else if (global) {
            ids.forEach(id -> done(crib.promoting().makeGlobal(id).id() + " now holds in every project."));
        } else {
            ids.stream().map(id -> crib.promoting().plan(id, file)).toList().forEach(this::write);
        }
    }

    private void offer(Promoting.Offer offer) {
        if (offer.candidates().isEmpty() && offer.shared().isEmpty())
            terminal.line("Nothing to offer. `crib reinforce ID` raises a note's confidence.");
        for (Note note : offer.candidates()) {
            Promoting.Promotion promotion = crib.promoting().plan(note.id().value(), file);
            terminal.line(note.id() + ": " + promotion.text());
            if (terminal.confirms("  Write it to " + promotion.file() + "?")) write(promotion);
        }
        if (!offer.candidates().isEmpty() && !terminal.interactive) terminal.line("`crib promote ID` approves one.");
        for (Twins twins : offer.shared())
            terminal.line(twins.own().line(200) + "\n  " + twins.other().scope().name() + " holds this too: "
                    + twins.other().line(200) + "\n  crib promote --global "
                    + twins.own().id());
    }

    private void write(Promoting.Promotion promotion) {
        crib.promoting().promote(promotion);
        done("Wrote to " + promotion.file() + ": " + promotion.text());
    }
}
