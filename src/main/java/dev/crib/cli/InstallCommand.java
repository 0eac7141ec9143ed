package dev.crib.cli;

import static java.util.Comparator.comparingInt;

import dev.crib.app.Crib;
import dev.crib.index.Catalog;
import dev.crib.index.Filter;
import dev.crib.project.Projects;
import dev.crib.setup.Installer;
import dev.crib.store.Kind;
import dev.crib.text.Text;
import io.smallrye.mutiny.Context;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Wire Crib into Claude Code.",
            "Adds its hooks, commands and skill, then takes in your existing transcripts."
        },
        footer = "  crib install --dry-run")
final class InstallCommand extends CribCommand {
    private static final int PROJECTS_SHOWN = 8;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        Crib crib = context.crib();
        Terminal terminal = context.terminal();
        new Installer(crib.environment, crib.store.disk()).install().forEach(terminal::line);
        if (dryRun.on) {
            terminal.line("would read " + Text.count(crib.claude.transcripts().size(), "transcript"));
            return;
        }
        terminal.heading("Crib is installed in " + crib.claude.root() + ".");
        BackfillCommand.backfill(context);
        Catalog catalog = context.caller().catalog();
        Filter sessions = Filter.LIVE.kind(Kind.SESSION);
        List<String> projects = crib.projects.ids().stream()
                .filter(id -> catalog.count(sessions.scope(id)) > 0)
                .sorted(comparingInt(id -> -catalog.count(sessions.scope(id))))
                .toList();
        terminal.line(
                projects.isEmpty()
                        ? "There are no earlier conversations to remember."
                        : "It remembers " + Text.count(catalog.count(sessions), "conversation") + " in "
                                + Text.count(projects.size(), "project") + ":");
        terminal.table(projects.stream()
                .limit(PROJECTS_SHOWN)
                .map(id -> List.of(
                        Projects.nameOf(id),
                        Text.count(catalog.count(sessions.scope(id)), "session"),
                        "latest: "
                                + catalog.notes(sessions.scope(id), 1)
                                        .getFirst()
                                        .title()))
                .toList());
        terminal.line("Start Claude Code as usual. `crib brief` shows what it will be told.");
    }
}
