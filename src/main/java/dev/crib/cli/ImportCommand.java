package dev.crib.cli;

import dev.crib.app.Crib;
import dev.crib.importer.ClaudeMd;
import dev.crib.importer.Importer;
import dev.crib.text.CribException;
import dev.crib.text.Text;
import io.smallrye.mutiny.Context;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Take in the rules of a CLAUDE.md.", footer = "  crib import CLAUDE.md")
final class ImportCommand extends CribCommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A CLAUDE.md.")
    List<String> paths = new ArrayList<>();

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        Crib crib = context.crib();
        for (String given : paths) {
            Path file = crib.environment.workingDirectory().resolve(given).normalize();
            if (!Files.isRegularFile(file)) throw new CribException("There is no file " + file + ". Check the path.");
            Importer.Report report = new Importer(crib.store, crib.locator, crib.projects)
                    .add(
                            "CLAUDE.md",
                            ClaudeMd.read(file, file.startsWith(crib.claude.root())),
                            context.caller().catalog());
            context.terminal()
                    .table(report.added().stream().map(CribCommand::row).toList());
            context.terminal()
                    .line(file + ": " + Text.count(report.added().size(), "new note") + ", " + report.known()
                            + " known already.");
        }
    }
}
