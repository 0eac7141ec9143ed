package dev.crib.entry.cli;

import static dev.crib.base.text.Text.count;

import dev.crib.agent.Setup;
import dev.crib.app.Installation;
import dev.crib.app.Intake;
import dev.crib.app.Reflecting;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.feature.importer.ImportSource;
import dev.crib.feature.importer.Importer;
import dev.crib.feature.reflect.Unread;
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
        offerReflection(installation);
        terminal.line("Start Claude Code as usual. `crib brief` shows what it will be told.");
    }

    /** The answer is kept, so that it is asked for once. */
    private void offerReflection(Installation installation) {
        if (installation.isStored(Setting.REFLECT_AUTO)) return;
        if (!terminal.interactive) {
            terminal.line(
                    "No model is called unless you ask. `crib reflect --help` says how one can learn from your conversations.");
            return;
        }
        Reflecting reflecting = crib.reflecting();
        Unread.Size size = reflecting.size(true);
        String command = installation.setting(Setting.REFLECT_COMMAND).value();
        terminal.line(
                "\nA model can read your conversations and keep your rules, decisions and lessons. Crib would send\nexcerpts of them through "
                        + (command.isEmpty()
                                ? "your own Claude Code, on Haiku, which counts against your plan or API key."
                                : "`" + command + "`, at your cost."));
        if (size.packs() > 0) terminal.line("Now: " + ReflectCommand.describe(size) + ".");
        terminal.line("From then on: each conversation once it is idle, up to " + reflecting.dailyTokens()
                + " tokens a day.");
        boolean agreed = terminal.confirms("Do that now and from then on?");
        installation.set(Setting.REFLECT_AUTO, agreed ? "on" : "off");
        if (!agreed) terminal.line("No model is called. /reflect or `crib reflect --run` does it once, when you want.");
        else if (size.packs() > 0) {
            terminal.line("Reflecting. Ctrl-C is safe: the service then reads the rest.");
            terminal.out.flush();
            try {
                ReflectCommand.runAll(reflecting, true, terminal);
            } catch (CribException e) {
                terminal.warn(e.getMessage() + " The service will try again.");
            }
        }
    }
}
