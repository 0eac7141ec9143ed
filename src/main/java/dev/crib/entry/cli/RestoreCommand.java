package dev.crib.entry.cli;

import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = """
        Bring a note back from the archive.
        For a note that is not archived, brings back its previous version.""", footer = "crib restore k3v9x2ab")
final class RestoreCommand extends CribCommand {
    @Parameters(paramLabel = "ID", arity = "1..*", description = "`crib list --archived` shows them.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--versions", description = "List its earlier versions, and restore nothing.")
    boolean list;

    @Option(names = "--version", paramLabel = "N", description = "Which earlier version, where 1 is the latest.")
    int version;

    @Override
    void run() {
        for (String id : new LinkedHashSet<>(ids)) {
            if (list) describe(crib.notes().earlierVersions(id));
            else crib.notes().restore(id, version).forEach(note -> print("Restored", note));
        }
    }

    private void describe(List<Note> earlier) {
        terminal.table(IntStream.range(0, earlier.size()).boxed().toList(), i -> {
            Note note = earlier.get(i);
            String until =
                    Dates.parseFileStamp(note.archivedAt()).map(Dates::minute).orElse("unknown");
            return List.of(i + 1, "until " + until, Text.line(note.gist(), 100));
        });
    }
}
