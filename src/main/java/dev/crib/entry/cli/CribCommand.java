package dev.crib.entry.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.app.Caller;
import dev.crib.app.Crib;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Saver;
import dev.crib.memory.search.Reading;
import dev.crib.memory.store.Note;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What every command shares: a store to act on, and making its writes visible before it returns. */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExamples:%n")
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

    /** What a command works with. */
    record Context(Crib crib, Caller caller, Terminal terminal) {}

    /** The {@code --json} option. */
    static final class AsJson {
        @Option(names = "--json", description = "Print JSON.")
        boolean on;
    }

    /** The {@code --dry-run} option. A command that has it needs no code for it. */
    static final class DryRun {
        @Option(names = "--dry-run", description = "Show what would change, and change nothing.")
        boolean on;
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

    abstract void run(Context context);

    /** False for a command that must work on a store of any format. */
    boolean readsStore() {
        return true;
    }

    final int execute(Environment process, Terminal terminal) {
        Environment environment = workspace.isEmpty() ? process : process.with(Environment.WORKSPACE, workspace);
        boolean preview = spec.mixins().values().stream()
                .anyMatch(mixin -> mixin.userObject() instanceof DryRun dryRun && dryRun.on);
        var crib = new Crib(environment, preview ? Disk.preview() : Disk.durable());
        var caller = new Caller(crib, environment);
        if (readsStore()) crib.store.checkFormat();
        boolean forPeople = preview
                && spec.mixins().values().stream()
                        .noneMatch(mixin -> mixin.userObject() instanceof AsJson json && json.on);
        if (forPeople) terminal.faint("Dry run: nothing is changed.");
        try {
            crib.index.repairing(() -> run(new Context(crib, caller, terminal)));
        } finally {
            caller.publish();
        }
        List<String> planned = forPeople ? crib.store.disk().planned() : List.of();
        planned.stream().limit(PLANNED_SHOWN).forEach(change -> terminal.line("would " + change));
        if (planned.size() > PLANNED_SHOWN)
            terminal.faint("and " + Text.count(planned.size() - PLANNED_SHOWN, "more change"));
        return 0;
    }

    ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    static void report(Context context, AsJson json, Note note, String verb) {
        if (json.on) context.terminal().json(note.toJson());
        else context.terminal().line(verb + note.id() + ": " + note.title());
    }

    static void report(Context context, AsJson json, Saver.Result result) {
        if (json.on) context.terminal().json(result.toJson());
        else context.terminal().line(result.describe());
    }

    static void print(Context context, AsJson json, Note note) {
        var reading = new Reading(context.crib().confidence(), false);
        if (json.on) context.terminal().json(reading.json(note));
        else context.terminal().line(reading.text(note));
    }

    static List<String> row(Note note) {
        return List.of(
                note.id(),
                note.kind().toString(),
                Dates.day(note.updated()).toString(),
                note.title() + (note.isLive() ? "" : " (" + note.place().shelf() + ")"));
    }

    static ObjectNode listing(String name, Stream<? extends JsonNode> items) {
        return Json.object().set(name, Json.arrayOf(items));
    }
}
