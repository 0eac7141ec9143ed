package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import dev.crib.app.Caller;
import dev.crib.memory.search.Reading;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show a note, or a whole topic.",
        footer = {"  crib show k3v9x2ab", "  crib show --conversation 0276a600", "  crib show --topic testing"})
final class ShowCommand extends CribCommand {
    @Parameters(paramLabel = "ID", arity = "0..*", description = "An id, or the start of one.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--topic", paramLabel = "TOPIC", description = "Every note of this topic.")
    String topic = "";

    @Option(names = "--conversation", description = "For a session, also its condensed conversation.")
    boolean conversation;

    @Mixin
    AsJson json;

    @Override
    void run(Context context) {
        if (ids.isEmpty() == topic.isEmpty()) throw misuse("Give either ids or --topic.");
        Caller caller = context.caller();
        List<Note> notes = topic.isEmpty() ? ids.stream().map(caller::note).toList() : caller.topic(topic);
        var reading = new Reading(context.crib().confidence(), conversation);
        if (!json.on) context.terminal().line(notes.stream().map(reading::text).collect(joining("\n\n")));
        else
            context.terminal()
                    .json(
                            ids.size() == 1
                                    ? reading.json(notes.getFirst())
                                    : listing("notes", notes.stream().map(reading::json)));
        if (topic.isEmpty()) caller.used(notes);
    }
}
