package dev.crib.entry.cli;

import dev.crib.app.Crib;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.capture.Backfill;
import dev.crib.feature.report.Habits;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {"Take in every existing transcript.", "Running it again reads only what is new."},
        footer = "  crib backfill")
final class BackfillCommand extends CribCommand {
    @Mixin
    AsJson json;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        Backfill.Report report = backfill(context);
        if (json.on)
            context.terminal()
                    .json(Json.object()
                            .put("transcripts", report.transcripts())
                            .put("updated", report.updated())
                            .set("failures", Json.array(report.failures())));
        else
            context.terminal()
                    .line("Read " + Text.count(report.transcripts(), "transcript") + ": "
                            + Text.count(report.updated(), "session") + " new or updated.");
        if (!report.failures().isEmpty())
            throw new CribException(Text.count(report.failures().size(), "transcript")
                    + " could not be taken in. Deal with the causes above and run this again.");
    }

    static Backfill.Report backfill(Context context) {
        Backfill.Report report = context.crib()
                .backfill()
                .run((done, total) -> context.terminal().progress("Reading transcripts", done, total));
        report.failures().forEach(context.terminal()::warn);
        context.caller().publish();
        Crib crib = context.crib();
        if (report.updated() > 0 && crib.config().isOn(Setting.LEARN))
            crib.projects.ids().forEach(project -> Habits.detect(crib.store, crib.index.catalog(), project));
        return report;
    }
}
