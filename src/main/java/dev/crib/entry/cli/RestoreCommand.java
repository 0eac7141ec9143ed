package dev.crib.entry.cli;

import static java.util.Comparator.comparing;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Shelf;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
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

    @Option(names = "--versions", description = "List its earlier versions, and restore nothing.")
    boolean list;

    @Option(names = "--version", paramLabel = "N", description = "Which earlier version, where 1 is the latest.")
    int version;

    @Override
    void run(Context context) {
        for (Note note : ids.stream().map(context.caller()::note).distinct().toList()) {
            List<Note> earlier = context
                    .caller()
                    .catalog()
                    .notes(Filter.ANY.ids(Set.of(note.id())).shelves(Set.of(Shelf.REPLACED)))
                    .stream()
                    .sorted(comparing(Note::archivedAt).reversed())
                    .toList();
            if (list) {
                context.terminal()
                        .table(IntStream.range(0, earlier.size())
                                .mapToObj(i -> List.of(
                                        String.valueOf(i + 1),
                                        "until " + earlier.get(i).archivedAt(),
                                        Text.line(earlier.get(i).gist(), 100)))
                                .toList());
                continue;
            }
            Note archived = !note.isLive() && version == 0
                    ? note
                    : earlier.stream()
                            .skip(Math.max(version - 1, 0))
                            .findFirst()
                            .orElseThrow(() -> new CribException(note.id() + " is not archived, and has "
                                    + Text.count(earlier.size(), "earlier version")
                                    + ". `crib list --archived` shows what can be restored."));
            context.terminal()
                    .line("Restored " + note.id() + ": "
                            + context.crib().store.restore(archived).title());
        }
    }
}
