package dev.crib.entry.cli;

import static dev.crib.base.text.Text.count;

import dev.crib.app.Overview;
import dev.crib.app.Reflecting;
import dev.crib.base.git.Commits;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.feature.report.Health;
import dev.crib.memory.search.Drift;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(description = "Show what Crib knows here, and whether it is working.", footer = "crib status --json")
final class StatusCommand extends CribCommand implements TakesJson {
    @Override
    void run() {
        Overview.Status status = crib.overview().status();
        print(status, () -> {
            printSummary(status);
            printHealth(status.health());
            printDrift(status.drift());
        });
    }

    private void printSummary(Overview.Status status) {
        String counts = count(status.notes(), "note") + ", " + count(status.sessions(), "session") + ", "
                + count(status.todos(), "todo") + ", " + count(status.handoffs(), "handoff");
        String last = status.lastCapture()
                .map(time -> ", last at " + Dates.stamp(time))
                .orElse("");
        String stopped = status.serviceWanted() ? "not running; the next hook starts it" : "off";
        var rows = new ArrayList<List<?>>();
        rows.add(List.of("Project", Text.join(", on ", status.project().id(), status.branch())));
        rows.add(List.of("Memory", counts));
        rows.add(List.of("Capture", Text.lower(status.capture().name()) + last));
        rows.add(List.of("Hooks", status.installed() ? "installed" : "not in settings.json; `crib install` adds them"));
        rows.add(List.of(
                "Service",
                status.service().map(pid -> "running as process " + pid).orElse(stopped)));
        Reflecting.Status reflection = status.reflection();
        String mode = reflection.automatic()
                ? "automatic, " + reflection.spentToday() + " of " + reflection.dailyTokens() + " tokens used today"
                : "only when you ask";
        rows.add(List.of("Reflection", mode + "; " + count(reflection.unread(), "session") + " unread"));
        reflection.last().ifPresent(run -> {
            rows.add(List.of(
                    "Last run", Dates.stamp(run.time()) + " in " + run.project().name() + ": " + run.totals()));
            if (!run.failure().isEmpty()) rows.add(List.of("Problem", run.failure()));
        });
        rows.add(List.of("Store", status.store()));
        rows.add(List.of("Log", status.log()));
        status.problems().forEach(problem -> rows.add(List.of("Problem", problem)));
        terminal.table(rows, row -> row);
    }

    private void printHealth(Health health) {
        terminal.section(
                "\nHealth: " + health.score() + " of 10"
                        + (health.score() < Health.POOR ? "; `crib rebuild` would help" : ""),
                health.parts(),
                part -> List.of(part.name(), part.score(), Text.join(": ", part.reason(), part.remedy())));
    }

    private void printDrift(Drift drift) {
        Commits since = drift.since();
        var rows = new ArrayList<List<?>>();
        for (var commit : first(30, since.commits()))
            rows.add(List.of(commit.id(), (commit.own() ? "you" : commit.author()) + ": " + commit.subject()));
        if (!since.added().isEmpty()) rows.add(List.of("added", String.join(", ", since.added())));
        if (!since.removed().isEmpty()) rows.add(List.of("removed", String.join(", ", since.removed())));
        terminal.section("\nSince the last session: " + count(since.commits().size(), "commit"), rows, row -> row);
        terminal.section(
                "\nNotes that may be out of date",
                drift.flags().entrySet(),
                flag -> List.of(flag.getKey(), String.join("; ", flag.getValue())));
    }
}
