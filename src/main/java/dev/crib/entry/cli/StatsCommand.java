package dev.crib.entry.cli;

import static java.util.stream.Collectors.groupingBy;

import dev.crib.app.Crib;
import dev.crib.app.Overview;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.feature.context.InjectionLog;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Show what Claude was told, why, and what it cost.",
        footer = "  crib stats --since 30d --all-projects")
final class StatsCommand extends CribCommand {
    private static final int LATEST = 10;

    @Option(
            names = "--since",
            paramLabel = "DATE",
            defaultValue = "7d",
            description = "From this day on. The default is 7d, a week ago.")
    Instant since = Instant.EPOCH;

    @Option(names = "--all-projects", description = "Every project's.")
    boolean allProjects;

    @Mixin
    AsJson json;

    @Override
    void run(Crib crib, Terminal terminal) {
        Overview.Stats stats = crib.overview().stats(since, allProjects);
        json.print(terminal, stats, () -> print(terminal, stats));
    }

    private void print(Terminal terminal, Overview.Stats stats) {
        List<InjectionLog.Entry> entries = stats.injections();
        terminal.heading("Since " + Dates.day(since) + ": " + Text.count(entries.size(), "injection") + " in "
                + Text.count(stats.sessions(), "session") + ", about " + Text.count(stats.tokens(), "token") + ".");
        terminal.table(entries.stream()
                .collect(groupingBy(
                        InjectionLog.Entry::event, TreeMap::new, Collectors.summarizingInt(InjectionLog.Entry::tokens)))
                .entrySet()
                .stream()
                .map(event -> List.of(
                        event.getKey(),
                        Text.count(event.getValue().getCount(), "time"),
                        Text.count(event.getValue().getSum(), "token"))));
        for (InjectionLog.Entry entry :
                entries.reversed().stream().limit(LATEST).toList()) {
            terminal.faint("\n" + Dates.minute(entry.time()) + " " + entry.event() + ", "
                    + Text.count(entry.tokens(), "token"));
            terminal.table(entry.items().entrySet().stream().map(item -> List.of(item.getKey(), item.getValue())));
        }
    }
}
