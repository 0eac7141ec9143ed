package dev.crib.entry.cli;

import static dev.crib.base.text.Text.count;

import dev.crib.feature.importer.ImportSource;
import dev.crib.feature.importer.Importer;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = """
        Take in another memory tool's data, or a CLAUDE.md's rules.
        It knows claude-memory-engine, ClaudeMeory, ccmem, claude-memory-skill and memory-bank, and never changes their files.""", footer = """
        crib import --dry-run
        crib import ~/tools/ClaudeMeory
        crib import CLAUDE.md""")
final class ImportCommand extends CribCommand implements TakesJson, TakesDryRun {
    private static final int PREVIEWED = 10;

    @Parameters(
            paramLabel = "PATH",
            arity = "0..*",
            description = "A CLAUDE.md, or a folder to look in besides the usual places.")
    List<String> given = new ArrayList<>();

    @Override
    void run() {
        List<ImportSource> found = crib.intake().find(given);
        found.forEach(source -> source.unreadable.forEach(line -> terminal.warn("Not read: " + line)));
        if (terminal.interactive && !dryRun && !json && !found.isEmpty()) {
            describe(crib.dryRun().intake().add(found, terminal.progress("Reading")));
            if (!terminal.confirms("Import them?")) return;
        }
        List<Importer.Report> reports = crib.intake().add(found, terminal.progress("Importing"));
        print(Map.of("sources", reports), () -> describe(reports));
    }

    private void describe(List<Importer.Report> reports) {
        if (reports.isEmpty()) terminal.line("No other tool's data was found. Name the folder that holds it.");
        for (Importer.Report report : reports) {
            List<Note> added = report.added();
            terminal.heading(
                    report.tool() + ": " + count(added.size(), "new note") + ", " + report.known() + " known already");
            terminal.table(
                    first(PREVIEWED, added),
                    note -> List.of(note.id(), note.kind(), note.scope().name(), note.title()));
            if (added.size() > PREVIEWED) terminal.faint("and " + (added.size() - PREVIEWED) + " more");
        }
        long unassigned = reports.stream()
                .flatMap(report -> report.added().stream())
                .filter(note -> note.scope().name().equals(Importer.UNASSIGNED))
                .count();
        if (unassigned > 0)
            terminal.line(
                    "With no known project: " + count(unassigned, "note")
                            + ". `crib list --workspace unassigned` shows them, and `crib project merge unassigned NAME` gives them one.");
    }
}
