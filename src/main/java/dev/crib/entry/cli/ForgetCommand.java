package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import dev.crib.app.Notes;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = """
        Move notes to the archive, or destroy them.
        What is forgotten leaves search and the briefing, and stays so through a backfill.""", footer = """
        crib forget k3v9x2ab
        crib forget --topic old-api
        crib forget --purge --project shop""")
final class ForgetCommand extends CribCommand implements TakesDryRun {
    @Parameters(paramLabel = "ID", arity = "0..*", description = "Notes or sessions.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--topic", paramLabel = "TOPIC", description = "Every note of this topic.")
    String topic = "";

    @Option(names = "--project", paramLabel = "PROJECT", description = "A whole project. Needs --purge.")
    String project = "";

    @Option(names = "--purge", description = "Destroy it, with its archived versions. This cannot be undone.")
    boolean purge;

    @Override
    void run() {
        if (Collections.frequency(List.of(ids.isEmpty(), topic.isEmpty(), project.isEmpty()), false) != 1)
            throw misuse("Give ids, --topic or --project.");
        if (!project.isEmpty() && !purge)
            throw misuse(
                    "A whole project can only be purged. Add --purge, or stop recording it with `crib project exclude`.");
        var choice = new Notes.Choice(ids, topic);
        if (!purge) {
            for (Note note : crib.notes().forget(choice))
                done("Forgot " + note.id() + ": " + note.title() + "\n`crib restore " + note.id()
                        + "` brings it back.");
            return;
        }
        String gone = project;
        if (project.isEmpty())
            gone = crib.notes().destroy(choice).stream()
                    .map(note -> note.id().value())
                    .collect(joining(", "));
        else crib.notes().destroyProject(project);
        done(
                "Purged " + gone
                        + ". Claude Code's own transcripts and memory files are untouched, and so are other sessions that mention it.");
        if (crib.machines().remote().exists())
            done(
                    "The next sync removes it from the remote's files and from your other machines. If it was ever synced, the remote's git history still holds it:"
                            + " to be rid of that, sync every machine, then delete the remote and create it empty.");
    }
}
