package dev.crib.cli;

import static java.util.Comparator.comparing;

import dev.crib.index.Filter;
import dev.crib.store.Note;
import dev.crib.store.Shelf;
import dev.crib.text.CribException;
import io.smallrye.mutiny.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Bring a note back from the archive.",
            "For a note that is not archived, brings back its previous version."
        },
        footer = "  crib restore k3v9x2ab")
final class RestoreCommand extends CribCommand {
    @Parameters(paramLabel = "ID", arity = "1..*", description = "`crib list --archived` shows them.")
    List<String> ids = new ArrayList<>();

    @Override
    void run(Context context) {
        for (Note note : ids.stream().map(context.caller()::note).distinct().toList()) {
            Note archived = !note.isLive()
                    ? note
                    : context
                            .caller()
                            .catalog()
                            .notes(Filter.ANY.ids(Set.of(note.id())).shelves(Set.of(Shelf.REPLACED)))
                            .stream()
                            .max(comparing(Note::path))
                            .orElseThrow(
                                    () -> new CribException(
                                            note.id()
                                                    + " is not archived, and has no earlier version. `crib list --archived` shows what can be restored."));
            context.terminal()
                    .line("Restored " + note.id() + ": "
                            + context.crib().store.restore(archived).title());
        }
    }
}
