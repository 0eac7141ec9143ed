package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import dev.crib.app.Crib;
import dev.crib.app.Notes;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Saver;
import dev.crib.feature.report.NoteReport;
import dev.crib.memory.store.Note;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** What every command shares: a store to act on, and the options for JSON and dry runs. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class CribCommand {
    private static final int PLANNED_SHOWN = 60;

    @Spec
    CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            hidden = true)
    boolean help;

    @Option(
            names = "--workspace",
            paramLabel = "NAME",
            order = 99,
            description = "Act on this workspace, not on the folder's project.")
    String workspace = "";

    // Set before the command runs.
    @SuppressWarnings("NullAway.Init")
    Crib crib;

    @SuppressWarnings("NullAway.Init")
    Terminal terminal;

    boolean json;
    boolean dryRun;

    /** Lets a command that lists by default take the word {@code list} too. */
    static final class ListWord {
        @Spec(Spec.Target.MIXEE)
        CommandSpec spec;

        @Parameters(arity = "0..1", hidden = true, defaultValue = "list")
        void set(String word) {
            String actions = String.join(", ", spec.subcommands().keySet());
            if (!word.equals("list"))
                throw new ParameterException(
                        spec.commandLine(), "\"" + word + "\" is not an action. Use list, " + actions + ".");
        }
    }

    abstract void run();

    /** False for a command that must work on a store of any format. */
    boolean readsStore() {
        return true;
    }

    /** Adds the options that it takes by its interfaces. */
    final void addSharedOptions() {
        if (this instanceof TakesJson) addFlag("--json", "Print JSON.");
        if (this instanceof TakesDryRun) addFlag("--dry-run", "Show what would change, and change nothing.");
    }

    private void addFlag(String name, String description) {
        spec.addOption(OptionSpec.builder(name).description(description).build());
    }

    final void execute(Environment process, Terminal streams) {
        ParseResult given = spec.commandLine().getParseResult();
        json = given.matchedOptionValue("--json", false);
        dryRun = given.matchedOptionValue("--dry-run", false);
        terminal = streams;
        crib = Crib.forCommand(environment(process), dryRun);
        if (readsStore()) crib.checkFormat();
        if (dryRun && !json) terminal.faint("Dry run: nothing is changed.");
        crib.serve(() -> {
            run();
            return true;
        });
        if (dryRun && !json) printPlanned(crib.planned());
    }

    private void printPlanned(List<Disk.Operation> planned) {
        for (var change : first(PLANNED_SHOWN, planned)) terminal.line("would " + change.verb() + " " + change.path());
        if (planned.size() > PLANNED_SHOWN)
            terminal.faint("and " + Text.count(planned.size() - PLANNED_SHOWN, "more change"));
    }

    final Environment environment(Environment process) {
        return workspace.isEmpty() ? process : process.with(Environment.WORKSPACE, workspace);
    }

    ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    void print(Object result, Runnable forPeople) {
        if (json) terminal.json(result);
        else forPeople.run();
    }

    void print(Object result, String text) {
        print(result, () -> terminal.line(text));
    }

    void print(Object result, Stream<String> lines, String ifNone) {
        String text = lines.collect(joining("\n"));
        print(result, text.isEmpty() ? ifNone : text);
    }

    void print(String verb, Note note) {
        print(note, verb + " " + note.id() + ": " + note.title());
    }

    void print(NoteReport report) {
        print(report, report.text());
    }

    void save(Notes.Draft draft, Notes.Target target) {
        Saver.Result result = crib.notes().save(draft, target);
        print(result, result.describe("Saved"));
    }

    /** Says what has been done, unless nothing has. */
    void done(String text) {
        if (!dryRun) terminal.line(text);
    }

    static <T> List<T> first(int most, Collection<T> items) {
        return items.stream().limit(most).toList();
    }

    static List<?> row(Note note) {
        String shelf = note.isLive() ? "" : " (" + note.shelf() + ")";
        return List.of(note.id(), note.kind(), Dates.day(note.updated()), note.title() + shelf);
    }

    /** Says which files could not be read, so that an answer that lacks them does not pass for whole. */
    void warnOfUnreadable() {
        crib.lookup().unreadable().forEach(terminal::warn);
    }
}
