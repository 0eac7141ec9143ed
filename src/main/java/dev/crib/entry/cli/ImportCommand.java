package dev.crib.entry.cli;

import dev.crib.app.Crib;
import dev.crib.base.system.Disk;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import dev.crib.feature.importer.ImportSource;
import dev.crib.feature.importer.Importer;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.store.KnownCheckouts;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Projects;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Take in another memory tool's data, or a CLAUDE.md's rules.",
            "It knows claude-memory-engine, ClaudeMeory, ccmem, claude-memory-skill and memory-bank, and never changes their files."
        },
        footer = {"  crib import --dry-run", "  crib import ~/tools/ClaudeMeory", "  crib import CLAUDE.md"})
final class ImportCommand extends CribCommand {
    private static final int PREVIEWED = 10;

    @Parameters(
            paramLabel = "PATH",
            arity = "0..*",
            description = "A CLAUDE.md, or a folder to look in besides the usual places.")
    List<String> given = new ArrayList<>();

    @Mixin
    AsJson json;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        Crib crib = context.crib();
        Terminal terminal = context.terminal();
        List<Path> paths = given.stream()
                .map(path -> crib.environment.workingDirectory().resolve(path).normalize())
                .toList();
        paths.stream().filter(path -> !Files.exists(path)).findFirst().ifPresent(path -> {
            throw new CribException("There is no " + path + ". Check the path.");
        });
        List<Path> folders = paths.stream().filter(Files::isDirectory).toList();
        List<ImportSource> harvests = Stream.concat(
                        paths.stream()
                                .filter(Files::isRegularFile)
                                .map(file -> ImportSource.ofRules(file, file.startsWith(crib.claude.root()))),
                        paths.isEmpty() || !folders.isEmpty() ? find(context, folders).stream() : Stream.empty())
                .toList();
        harvests.forEach(harvest -> harvest.unreadable.forEach(line -> terminal.warn("Not read: " + line)));
        if (terminal.isInteractive() && !dryRun.on && !json.on && !harvests.isEmpty()) {
            print(terminal, add(context, new Crib(crib.environment, Disk.preview()), harvests));
            if (!terminal.confirms("Import them?")) return;
        }
        List<Importer.Report> reports = add(context, crib, harvests);
        if (json.on)
            terminal.json(listing(
                    "sources",
                    reports.stream()
                            .map(report -> listing(
                                            "added", report.added().stream().map(Note::toJson))
                                    .put("tool", report.tool())
                                    .put("known", report.known()))));
        else if (harvests.isEmpty()) terminal.line("No other tool's data was found. Name the folder that holds it.");
        else print(terminal, reports);
    }

    static List<ImportSource> find(Context context, List<Path> folders) {
        Stream<Path> checkouts = Stream.concat(
                Stream.of(context.caller().site().root()),
                context.crib().sightings.all().stream().map(KnownCheckouts.Sighting::main));
        return ImportSource.everywhere(
                context.crib().environment,
                Stream.concat(folders.stream(), checkouts).toList(),
                context.crib().sources.foreign());
    }

    static List<Importer.Report> add(Context context, Crib crib, List<ImportSource> harvests) {
        // So that notes which name this project find it.
        if (!harvests.isEmpty() && context.caller().site().checkout().isPresent())
            crib.locator.register(context.caller().site().root(), "");
        Catalog catalog = context.caller().catalog();
        return harvests.stream()
                .map(harvest -> new Importer(crib.store, crib.locator, crib.projects)
                        .add(
                                harvest,
                                catalog,
                                (done, total) -> context.terminal().progress("Importing", done, total)))
                .toList();
    }

    private static void print(Terminal terminal, List<Importer.Report> reports) {
        for (Importer.Report report : reports) {
            terminal.heading(report.tool() + ": " + Text.count(report.added().size(), "new note") + ", "
                    + report.known() + " known already");
            terminal.table(report.added().stream()
                    .limit(PREVIEWED)
                    .map(note ->
                            List.of(note.id(), note.kind().toString(), Projects.nameOf(note.scope()), note.title()))
                    .toList());
            if (report.added().size() > PREVIEWED)
                terminal.faint("and " + (report.added().size() - PREVIEWED) + " more");
        }
        long unassigned = reports.stream()
                .flatMap(report -> report.added().stream())
                .filter(note -> note.scope().startsWith(Importer.UNASSIGNED))
                .count();
        if (unassigned > 0)
            terminal.line(
                    "With no known project: " + Text.count(unassigned, "note")
                            + ". `crib list --workspace unassigned` shows them, and `crib project merge unassigned NAME` gives them one.");
    }
}
