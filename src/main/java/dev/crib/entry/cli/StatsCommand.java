package dev.crib.entry.cli;

import static java.util.stream.Collectors.groupingBy;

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
    void run(Context context) {
        String project = context.caller().site().project();
        List<InjectionLog.Entry> entries = context.crib().injections.all().stream()
                .filter(entry -> !entry.time().isBefore(since)
                        && (allProjects || entry.project().equals(project)))
                .toList();
        int tokens = entries.stream().mapToInt(InjectionLog.Entry::tokens).sum();
        long sessions =
                entries.stream().map(InjectionLog.Entry::session).distinct().count();
        Terminal terminal = context.terminal();
        if (json.on) {
            terminal.json(listing("injections", entries.stream().map(InjectionLog.Entry::toJson))
                    .put("tokens", tokens)
                    .put("sessions", sessions));
            return;
        }
        terminal.heading("Since " + Dates.day(since) + ": " + Text.count(entries.size(), "injection") + " in "
                + Text.count(sessions, "session") + ", about " + Text.count(tokens, "token") + ".");
        terminal.table(entries.stream()
                .collect(groupingBy(
                        InjectionLog.Entry::event, TreeMap::new, Collectors.summarizingInt(InjectionLog.Entry::tokens)))
                .entrySet()
                .stream()
                .map(event -> List.of(
                        event.getKey(),
                        Text.count(event.getValue().getCount(), "time"),
                        Text.count(event.getValue().getSum(), "token")))
                .toList());
        for (InjectionLog.Entry entry :
                entries.reversed().stream().limit(LATEST).toList()) {
            terminal.faint("\n" + Dates.minute(entry.time()) + " " + entry.event() + ", "
                    + Text.count(entry.tokens(), "token"));
            terminal.table(entry.items().entrySet().stream()
                    .map(item -> List.of(item.getKey(), item.getValue()))
                    .toList());
        }
    }
}
