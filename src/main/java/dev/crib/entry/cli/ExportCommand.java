package dev.crib.entry.cli;

import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.feature.report.Onboarding;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Write a MEMORY.md that a team can commit.",
            "It holds the project's confirmed notes: no conversations, and nothing global."
        },
        footer = "  crib export docs/MEMORY.md")
final class ExportCommand extends CribCommand {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "The default is MEMORY.md at the project's root.")
    String given = "";

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        Path file = given.isEmpty()
                ? context.caller().site().root().resolve("MEMORY.md")
                : context.crib().environment.workingDirectory().resolve(given);
        if (Files.exists(file) && !Io.text(file).contains(Onboarding.EXPORT_MARK))
            throw new CribException(file + " was not written by Crib, so it is left alone. Name another file.");
        context.crib().store.disk().write(file, context.caller().onboarding().write(true));
        if (!dryRun.on) context.terminal().line("Wrote " + file + ". Read it before you commit it.");
    }
}
