package dev.crib.entry.cli;

import static dev.crib.base.text.Text.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingInt;

import dev.crib.app.Overview;
import dev.crib.base.text.Dates;
import dev.crib.feature.context.InjectionLog.Entry;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Show what Claude was told, why, and what it cost.",
        footer = "crib stats --since 30d --all-projects")
final class StatsCommand extends CribCommand implements TakesJson {
    private static final int LATEST = 10;

    @Option(
            names = "--since",
            paramLabel = "DATE",
            defaultValue = "7d",
            description = "From this day on. The default is 7d, a week ago.")
    Instant since = Instant.EPOCH;

    @Option(names = "--all-projects", description = "Every project's.")
    boolean allProjects;

    @Override
    void run() {
        Overview.Stats stats = crib.overview().stats(since, allProjects);
        print(stats, () -> describe(stats));
    }

    private void describe(Overview.Stats stats) {
        List<Entry> entries = stats.injections();
        terminal.heading("Since " + Dates.day(since) + ": " + count(entries.size(), "injection") + " in "
                + count(stats.sessions(), "session") + ", about " + count(stats.tokens(), "token") + ".");
        var byEvent = entries.stream().collect(groupingBy(Entry::event, TreeMap::new, summarizingInt(Entry::tokens)));
        terminal.table(byEvent.entrySet(), event -> {
            var tokens = event.getValue();
            return List.of(event.getKey(), count(tokens.getCount(), "time"), count(tokens.getSum(), "token"));
        });
        for (Entry entry : first(LATEST, entries.reversed())) {
            terminal.faint(
                    "\n" + Dates.minute(entry.time()) + " " + entry.event() + ", " + count(entry.tokens(), "token"));
            terminal.table(entry.items().entrySet(), item -> List.of(item.getKey(), item.getValue()));
        }
    }
}
