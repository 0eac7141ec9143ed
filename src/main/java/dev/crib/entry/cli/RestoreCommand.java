package dev.crib.entry.cli;

import dev.crib.app.Crib;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.List;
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
    void run(Crib crib, Terminal terminal) {
        for (String id : ids.stream().distinct().toList()) {
            if (!list) {
                crib.notes()
                        .restore(id, version)
                        .forEach(note -> terminal.line("Restored " + note.id() + ": " + note.title()));
                continue;
            }
            List<Note> earlier = crib.notes().earlierVersions(id);
            terminal.table(IntStream.range(0, earlier.size())
                    .mapToObj(i -> List.of(
                            String.valueOf(i + 1),
                            "until "
                                    + Dates.parseFileStamp(earlier.get(i).archivedAt())
                                            .map(Dates::minute)
                                            .orElse("unknown"),
                            Text.line(earlier.get(i).gist(), 100))));
        }
    }
}
