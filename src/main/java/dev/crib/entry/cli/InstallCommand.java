package dev.crib.entry.cli;

import static dev.crib.base.text.Text.count;

import dev.crib.agent.Setup;
import dev.crib.app.Installation;
import dev.crib.app.Intake;
import dev.crib.feature.importer.ImportSource;
import dev.crib.feature.importer.Importer;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = """
        Wire Crib into Claude Code.
        Adds its hooks, commands and skill, then takes in your existing transcripts.""", footer = "crib install --dry-run")
final class InstallCommand extends CribCommand implements TakesDryRun {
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

    @Override
    void run() {
        if (!language.matches("(?i)|en.*|zh.*")) throw misuse("--lang takes en or zh.");
        Installation installation = crib.installation();
        List<String> earlier = installation.predecessors();
        terminal.section("Another memory tool has these hooks and commands:", earlier, List::of);
        boolean replacing =
                !earlier.isEmpty() && (replace || terminal.confirms("Back them up and replace them with Crib's?"));
        if (!earlier.isEmpty() && !replacing) terminal.line("They stay. `crib install --replace` sets them aside.");
        Optional<Boolean> chinese = language.isEmpty() ? Optional.empty() : Optional.of(language.matches("(?i)zh.*"));
        installation.install(new Setup.Options(chinese, statusLine, replacing)).forEach(terminal::line);
        if (dryRun) {
            terminal.line("would read " + count(crib.intake().transcripts(), "transcript"));
            return;
        }
        terminal.heading("Crib is installed in " + installation.agentFolder() + ".");
        BackfillCommand.backfill(crib, terminal);
        List<Intake.Remembered> projects = crib.intake().remembered();
        int sessions = projects.stream().mapToInt(Intake.Remembered::sessions).sum();
        if (projects.isEmpty()) terminal.line("There are no earlier conversations to remember.");
        else
            terminal.line("It remembers " + count(sessions, "conversation") + " in " + count(projects.size(), "project")
                    + ":");
        terminal.table(
                first(PROJECTS_SHOWN, projects),
                each -> List.of(each.project().name(), count(each.sessions(), "session"), "latest: " + each.latest()));
        List<ImportSource> found = crib.intake().find(List.of());
        for (Importer.Report report : crib.dryRun().intake().add(found, terminal.progress("Reading"))) {
            if (!report.added().isEmpty())
                terminal.line("Found " + count(report.added().size(), "note") + " of " + report.tool()
                        + ". `crib import` takes them in.");
        }
        terminal.line("Start Claude Code as usual. `crib brief` shows what it will be told.");
    }
}
