package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.agent.claude.SettingsEntries;
import dev.crib.app.Crib;
import dev.crib.app.ProjectStatus;
import dev.crib.base.system.Build;
import dev.crib.base.system.Io;
import dev.crib.base.system.ServiceClient;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Drift;
import dev.crib.feature.notes.Handoffs;
import dev.crib.feature.notes.Todos;
import dev.crib.feature.report.Health;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Show what Crib knows here, and whether it is working.", footer = "  crib status --json")
final class StatusCommand extends CribCommand {
    @Mixin
    AsJson json;

    @Override
    void run(Context context) {
        Crib crib = context.crib();
        Workplace site = context.caller().site();
        ProjectStatus standing = context.caller().standing();
        Drift survey = standing.survey();
        Health health = standing.health();
        Catalog catalog = context.caller().catalog();
        Filter here = Filter.LIVE.scopes(site.scopes());
        Optional<Long> service = new ServiceClient(crib.layout).ping();
        List<String> programs = SettingsEntries.programs(Io.json(crib.claude.settings()));
        List<String> problems = Stream.of(
                        crib.problems.current().stream(),
                        crib.configFile.faults().stream(),
                        programs.stream()
                                .filter(program -> program.contains("/") && !Files.isExecutable(Path.of(program)))
                                .map(program -> "The hooks run " + program + ", which is gone. Run `crib install`."))
                .flatMap(Function.identity())
                .toList();
        ObjectNode status = Json.object()
                .put("version", Build.VERSION)
                .put("project", site.project())
                .put("branch", site.branch())
                .put("notes", catalog.count(here.kinds(Kind.KNOWLEDGE)))
                .put("sessions", catalog.count(here.kind(Kind.SESSION)))
                .put(
                        "todos",
                        Todos.open(catalog, here).stream()
                                .mapToInt(note -> note.openTodos().size())
                                .sum())
                .put("handoffs", Handoffs.pending(catalog, site).size())
                .put(
                        "capture",
                        crib.pauses.isPaused() ? "paused" : crib.pauses.isExcluded(site.project()) ? "excluded" : "on")
                .put(
                        "lastCapture",
                        catalog.notes(here.kind(Kind.SESSION), 1).stream()
                                .map(note -> Dates.stamp(note.updated()))
                                .findFirst()
                                .orElse(null))
                .put("installed", !programs.isEmpty())
                .put("service", service.orElse(null))
                .put("store", crib.layout.root().toString())
                .put("log", crib.log.file().toString());
        if (json.on) {
            ObjectNode since = status.putObject("since")
                    .setAll(Map.of(
                            "added",
                            Json.array(survey.since().added()),
                            "removed",
                            Json.array(survey.since().removed())));
            survey.since()
                    .commits()
                    .forEach(commit -> since.withArrayProperty("commits")
                            .addObject()
                            .put("id", commit.id())
                            .put("author", commit.author())
                            .put("own", commit.own())
                            .put("subject", commit.subject()));
            ObjectNode flags = status.putObject("flags");
            survey.flags().forEach((id, changes) -> flags.set(id, Json.array(changes)));
            context.terminal()
                    .json(status.setAll(Map.of(
                            "problems",
                            Json.array(problems),
                            "health",
                            health.toJson(),
                            "state",
                            standing.state().toJson())));
            return;
        }
        var rows = new ArrayList<>(List.of(
                List.of("Project", site.project() + (site.branch().isEmpty() ? "" : ", on " + site.branch())),
                List.of(
                        "Memory",
                        Stream.of("note", "session", "todo", "handoff")
                                .map(noun -> Text.count(status.path(noun + "s").asInt(), noun))
                                .collect(joining(", "))),
                List.of(
                        "Capture",
                        Json.text(status, "capture")
                                + (status.hasNonNull("lastCapture")
                                        ? ", last at " + Json.text(status, "lastCapture")
                                        : "")),
                List.of("Hooks", programs.isEmpty() ? "not in settings.json; `crib install` adds them" : "installed"),
                List.of(
                        "Service",
                        service.map(pid -> "running as process " + pid)
                                .orElse(
                                        crib.config().isOn(Setting.SERVICE)
                                                ? "not running; the next hook starts it"
                                                : "off")),
                List.of("Store", crib.layout.root().toString()),
                List.of("Log", crib.log.file().toString())));
        problems.forEach(problem -> rows.add(List.of("Problem", problem)));
        context.terminal().table(rows);
        printStanding(context.terminal(), survey, health);
    }

    private static void printStanding(Terminal terminal, Drift survey, Health health) {
        terminal.section(
                "\nHealth: " + health.score() + " of 10"
                        + (health.score() < Health.POOR ? "; `crib rebuild` would help" : ""),
                health.parts().stream()
                        .map(part -> List.of(
                                part.name(),
                                String.valueOf(part.score()),
                                part.reason() + (part.remedy().isEmpty() ? "" : ": " + part.remedy())))
                        .toList());
        Stream<List<String>> dependencies = Stream.of(
                        List.of("added", String.join(", ", survey.since().added())),
                        List.of("removed", String.join(", ", survey.since().removed())))
                .filter(row -> !row.getLast().isEmpty());
        terminal.section(
                "\nSince the last session: "
                        + Text.count(survey.since().commits().size(), "commit"),
                Stream.concat(
                                survey.since().commits().stream()
                                        .limit(30)
                                        .map(commit -> List.of(
                                                commit.id(),
                                                (commit.own() ? "you" : commit.author()) + ": " + commit.subject())),
                                dependencies)
                        .toList());
        terminal.section(
                "\nNotes that may be out of date",
                survey.flags().entrySet().stream()
                        .map(flag -> List.of(flag.getKey(), String.join("; ", flag.getValue())))
                        .toList());
    }
}
