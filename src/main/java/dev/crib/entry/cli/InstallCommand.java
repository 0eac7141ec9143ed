package dev.crib.entry.cli;

import static java.util.Comparator.comparingInt;

import dev.crib.agent.claude.Installer;
import dev.crib.app.Crib;
import dev.crib.base.system.Disk;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Projects;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Wire Crib into Claude Code.",
            "Adds its hooks, commands and skill, then takes in your existing transcripts."
        },
        footer = "  crib install --dry-run")
final class InstallCommand extends CribCommand {
    private static final int PROJECTS_SHOWN = 8;

    @Option(
            names = "--lang",
            paramLabel = "LANG",
            description =
                    "zh adds the commands in Traditional Chinese, and en leaves them out. The default follows your locale.")
    String language = "";

    @Option(names = "--statusline", description = "Show Crib in the status line, unless you have one.")
    boolean statusLine;

    @Option(
            names = "--replace",
            description = "Set aside earlier memory tools' hooks and commands. Uninstalling puts them back.")
    boolean replace;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        Crib crib = context.crib();
        Terminal terminal = context.terminal();
        if (!language.matches("(?i)|en.*|zh.*")) throw misuse("--lang takes en or zh.");
        var installer = new Installer(crib.environment, crib.store.disk());
        List<String> earlier = installer.predecessors();
        terminal.section(
                "Another memory tool has these hooks and commands:",
                earlier.stream().map(List::of).toList());
        boolean replacing =
                !earlier.isEmpty() && (replace || terminal.confirms("Back them up and replace them with Crib's?"));
        if (!earlier.isEmpty() && !replacing) terminal.line("They stay. `crib install --replace` sets them aside.");
        Optional<Boolean> chinese = Optional.of(Text.lower(language))
                .filter(given -> !given.isEmpty())
                .map(given -> given.startsWith("zh"));
        installer.install(new Installer.Options(chinese, statusLine, replacing)).forEach(terminal::line);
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
        ImportCommand.add(context, new Crib(crib.environment, Disk.preview()), ImportCommand.find(context, List.of()))
                .stream()
                .filter(report -> !report.added().isEmpty())
                .forEach(report ->
                        terminal.line("Found " + Text.count(report.added().size(), "note") + " of " + report.tool()
                                + ". `crib import` takes them in."));
        terminal.line("Start Claude Code as usual. `crib brief` shows what it will be told.");
    }
}
