package dev.crib.entry.cli;

import dev.crib.app.Crib;
import dev.crib.app.Overview;
import dev.crib.base.git.Commits;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.feature.report.Health;
import dev.crib.memory.search.Drift;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Show what Crib knows here, and whether it is working.", footer = "  crib status --json")
final class StatusCommand extends CribCommand {
    @Mixin
    AsJson json;

    @Override
    void run(Crib crib, Terminal terminal) {
        Overview.Status status = crib.overview().status();
        json.print(terminal, status, () -> {
            printSummary(terminal, status);
            printHealth(terminal, status.health());
            printDrift(terminal, status.drift());
        });
    }

    private static void printSummary(Terminal terminal, Overview.Status status) {
        Stream<List<String>> rows = Stream.of(
                List.of("Project", Text.join(", on ", status.project().id(), status.branch())),
                List.of(
                        "Memory",
                        String.join(
                                ", ",
                                Text.count(status.notes(), "note"),
                                Text.count(status.sessions(), "session"),
                                Text.count(status.todos(), "todo"),
                                Text.count(status.handoffs(), "handoff"))),
                List.of(
                        "Capture",
                        Text.lower(status.capture().name())
                                + status.lastCapture()
                                        .map(time -> ", last at " + Dates.stamp(time))
                                        .orElse("")),
                List.of("Hooks", status.installed() ? "installed" : "not in settings.json; `crib install` adds them"),
                List.of(
                        "Service",
                        status.service()
                                .map(pid -> "running as process " + pid)
                                .orElse(status.serviceWanted() ? "not running; the next hook starts it" : "off")),
                List.of("Store", status.store().toString()),
                List.of("Log", status.log().toString()));
        terminal.table(Stream.concat(rows, status.problems().stream().map(problem -> List.of("Problem", problem))));
    }

    private static void printHealth(Terminal terminal, Health health) {
        terminal.section(
                "\nHealth: " + health.score() + " of 10"
                        + (health.score() < Health.POOR ? "; `crib rebuild` would help" : ""),
                health.parts().stream()
                        .map(part -> List.of(
                                part.name(),
                                String.valueOf(part.score()),
                                Text.join(": ", part.reason(), part.remedy()))));
    }

    private static void printDrift(Terminal terminal, Drift drift) {
        Commits since = drift.since();
        Stream<List<String>> dependencies = Stream.of(
                        List.of("added", String.join(", ", since.added())),
                        List.of("removed", String.join(", ", since.removed())))
                .filter(row -> !row.getLast().isEmpty());
        terminal.section(
                "\nSince the last session: " + Text.count(since.commits().size(), "commit"),
                Stream.concat(
                        since.commits().stream()
                                .limit(30)
                                .map(commit -> List.of(
                                        commit.id(),
                                        (commit.own() ? "you" : commit.author()) + ": " + commit.subject())),
                        dependencies));
        terminal.section(
                "\nNotes that may be out of date",
                drift.flags().entrySet().stream()
                        .map(flag -> List.of(flag.getKey().value(), String.join("; ", flag.getValue()))));
    }
}
