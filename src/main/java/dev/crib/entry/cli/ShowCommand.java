package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import dev.crib.app.Notes;
import dev.crib.feature.report.NoteReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show a note, or a whole topic.",
        footer = {"crib show k3v9x2ab", "crib show --conversation 0276a600", "crib show --topic testing"})
final class ShowCommand extends CribCommand implements TakesJson {
    @Parameters(paramLabel = "ID", arity = "0..*", description = "An id, the start of one, or a file's name.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--topic", paramLabel = "TOPIC", description = "Every note of this topic.")
    String topic = "";

    @Option(names = "--conversation", description = "For a session, also its condensed conversation.")
    boolean conversation;

    @Override
    void run() {
        if (ids.isEmpty() == topic.isEmpty()) throw misuse("Give either ids or --topic.");
        List<NoteReport> notes = crib.lookup().show(new Notes.Choice(ids, topic), conversation);
        print(
                ids.size() == 1 ? notes.getFirst() : Map.of("notes", notes),
                notes.stream().map(NoteReport::text).collect(joining("\n\n")));
    }
}
