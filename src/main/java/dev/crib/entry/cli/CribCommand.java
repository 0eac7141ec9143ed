package dev.crib.entry.cli;

import dev.crib.app.Crib;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Saver;
import dev.crib.feature.report.NoteReport;
import dev.crib.memory.store.Note;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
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

    /** The {@code --json} option. */
    static final class AsJson {
        @Option(names = "--json", description = "Print JSON.")
        boolean on;

        void print(Terminal terminal, Object result, Runnable forPeople) {
            if (on) terminal.json(result);
            else forPeople.run();
        }

        void print(Terminal terminal, Object result, String text) {
            print(terminal, result, () -> terminal.line(text));
        }

        void print(Terminal terminal, String verb, Note note) {
            print(terminal, note, verb + " " + note.id() + ": " + note.title());
        }

        void print(Terminal terminal, Saver.Result result) {
            print(terminal, result, result.describe("Saved"));
        }

        void print(Terminal terminal, NoteReport report) {
            print(terminal, report, report.text());
        }
    }

    /** The {@code --dry-run} option. */
    static final class DryRun {
        @Option(names = "--dry-run", description = "Show what would change, and change nothing.")
        boolean on;

        /** Says what has been done, unless nothing has. */
        void done(Terminal terminal, String text) {
            if (!on) terminal.line(text);
        }
    }

    /** Lets a command that lists by default take the word {@code list} too. */
    static final class ListWord {
        @Spec(Spec.Target.MIXEE)
        CommandSpec spec;

        @Parameters(arity = "0..1", hidden = true, defaultValue = "list")
        void set(String word) {
            if (!word.equals("list"))
                throw new ParameterException(
                        spec.commandLine(),
                        "\"" + word + "\" is not an action. Use list, "
                                + String.join(", ", spec.subcommands().keySet()) + ".");
        }
    }

    abstract void run(Crib crib, Terminal terminal);

    /** False for a command that must work on a store of any format. */
    boolean readsStore() {
        return true;
    }

    final void execute(Environment process, Terminal terminal) {
        boolean preview = spec.mixins().values().stream()
                .anyMatch(mixin -> mixin.userObject() instanceof DryRun dryRun && dryRun.on);
        Crib crib = Crib.forCommand(environment(process), preview);
        if (readsStore()) crib.checkFormat();
        boolean forPeople = preview
                && spec.mixins().values().stream()
                        .noneMatch(mixin -> mixin.userObject() instanceof AsJson json && json.on);
        if (forPeople) terminal.faint("Dry run: nothing is changed.");
        crib.serve(() -> {
            run(crib, terminal);
            return true;
        });
        List<Disk.Operation> planned = forPeople ? crib.planned() : List.of();
        planned.stream()
                .limit(PLANNED_SHOWN)
                .forEach(change -> terminal.line("would " + change.verb() + " " + change.path()));
        if (planned.size() > PLANNED_SHOWN)
            terminal.faint("and " + Text.count(planned.size() - PLANNED_SHOWN, "more change"));
    }

    final Environment environment(Environment process) {
        return workspace.isEmpty() ? process : process.with(Environment.WORKSPACE, workspace);
    }

    ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    static List<String> row(Note note) {
        return List.of(
                note.id().value(),
                note.kind().toString(),
                Dates.day(note.updated()).toString(),
                note.title() + (note.isLive() ? "" : " (" + note.shelf() + ")"));
    }

    /** Says which files could not be read, so that an answer that lacks them does not pass for whole. */
    static void warnOfUnreadable(Crib crib, Terminal terminal) {
        crib.lookup().unreadable().forEach(terminal::warn);
    }
}
