package dev.crib.entry.cli;

import static dev.crib.base.text.Text.count;

import dev.crib.app.Crib;
import dev.crib.base.text.CribException;
import dev.crib.feature.capture.Backfill;
import picocli.CommandLine.Command;

@Command(
        description = {"Take in every existing transcript.", "Running it again reads only what is new."},
        footer = "crib backfill")
final class BackfillCommand extends CribCommand implements TakesJson, TakesDryRun {
    @Override
    void run() {
        Backfill.Report report = backfill(crib, terminal);
        String read = "Read " + count(report.transcripts(), "transcript");
        print(report, read + ": " + count(report.updated(), "session") + " new or updated.");
        if (!report.failures().isEmpty())
            throw new CribException(count(report.failures().size(), "transcript")
                    + " could not be taken in. Deal with the causes above and run this again.");
    }

    static Backfill.Report backfill(Crib crib, Terminal terminal) {
        Backfill.Report report = crib.intake().backfill(terminal.progress("Reading transcripts"));
        report.failures().forEach(terminal::warn);
        return report;
    }
}
