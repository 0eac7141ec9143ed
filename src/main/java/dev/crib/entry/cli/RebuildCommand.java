package dev.crib.entry.cli;

import dev.crib.app.Reports;
import dev.crib.base.text.Text;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = """
        Draft the project's memory from its repository.
        It reads manifests, README, CLAUDE.md and recent commits, and saves nothing until you confirm.""", footer = """
        crib rebuild
        crib rebuild --apply""")
final class RebuildCommand extends CribCommand implements TakesJson, TakesDryRun {
    @Option(names = "--apply", description = "Save the draft. An earlier draft's notes are replaced, and archived.")
    boolean apply;

    @Override
    void run() {
        List<Reports.Drafted> draft = crib.reports().draftFromRepository();
        print(Map.of("notes", draft), () -> draft.forEach(note -> terminal.line(note.title() + ": " + note.text())));
        boolean saving = apply || (!json && terminal.confirms("Save these notes?"));
        if (saving) crib.reports().save(draft);
        if (json) return;
        if (!saving) terminal.faint("Nothing is saved. `crib rebuild --apply` saves this.");
        else if (!dryRun) terminal.faint("Saved " + Text.count(draft.size(), "note") + " under the topic project.");
    }
}
