package dev.crib.entry.cli;

import static dev.crib.base.text.Text.count;

import dev.crib.agent.Injection;
import dev.crib.app.Reflecting;
import dev.crib.feature.reflect.Journal;
import dev.crib.feature.reflect.Reflection;
import dev.crib.feature.reflect.Unread;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = """
        Have a model learn from this project's conversations.
        With no option it calls no model, and writes a report on the last seven days.""", footer = """
        crib reflect --run --dry-run
        crib reflect --run
        crib reflect --undo""")
final class ReflectCommand extends CribCommand implements TakesJson, TakesDryRun {
    @Option(names = "--run", description = "Send all that is unread through reflect.command, at your cost.")
    boolean run;

    @Option(names = "--all-projects", description = "With --run, every project that is recorded.")
    boolean allProjects;

    @Option(names = "--evidence", description = "Print the next pack for a model, or nothing when all is read.")
    boolean evidence;

    @Option(names = "--apply", description = "Take a model's answer to that pack, and mark the pack read.")
    boolean apply;

    @Option(names = "--undo", description = "Reverse the last run. Its sessions stay read.")
    boolean undo;

    @Option(names = "--reread", description = "Mark all of the history unread, as for a better model.")
    boolean reread;

    @Mixin
    TextArgument answer;

    @Override
    void run() {
        if (Stream.of(run, evidence, apply, undo, reread).filter(given -> given).count() > 1)
            throw misuse("Use only one of --run, --evidence, --apply, --undo and --reread.");
        if (allProjects && !run) throw misuse("--all-projects goes with --run.");
        if (!answer.words.equals(apply ? List.of("-") : List.of()))
            throw misuse(
                    apply
                            ? "Give the answer on standard input: --apply - < FILE."
                            : "\"" + answer.optional()
                                    + "\" is no option. Use --run, --evidence, --apply, --undo or --reread.");
        Reflecting reflecting = crib.reflecting();
        if (run && dryRun) {
            Unread.Size size = reflecting.size(allProjects);
            print(size, "would have a model read " + describe(size));
        } else if (run) {
            var steps = new ArrayList<Reflection.Step>();
            if (json) reflecting.run(allProjects, steps::add);
            print(Map.of("steps", steps), () -> runAll(reflecting, allProjects, terminal));
        } else if (evidence) {
            Optional<String> pack = reflecting.evidence().map(Injection::wrap);
            print(Map.of("pack", pack), () -> pack.ifPresent(terminal::line));
        } else if (apply) apply(reflecting.apply(answer.required()));
        else if (undo) undo(reflecting.undo());
        else if (reread) {
            reflecting.reread();
            done("Unread now: " + describe(reflecting.size(false)) + ".");
        } else print(crib.reports().reviewWeek());
    }

    static void runAll(Reflecting reflecting, boolean allProjects, Terminal terminal) {
        var any = new AtomicBoolean();
        reflecting.run(allProjects, step -> {
            any.set(true);
            step.learned().lines().forEach(terminal::line);
            if (step.allRead())
                terminal.line(step.run().project().name() + " is all read: "
                        + step.run().totals() + ".");
            terminal.out.flush();
        });
        if (!any.get()) terminal.line("All is read already.");
    }

    static String describe(Unread.Size size) {
        return count(size.sessions(), "session") + ", in about " + count(size.packs(), "call") + " and "
                + Math.ceilDiv(size.tokens(), 1000) * 1000 + " tokens";
    }

    private void apply(Reflection.Step step) {
        print(step, step.describe("More is unread. `crib reflect --evidence` gives the next pack."));
    }

    private void undo(Journal.Undone undone) {
        print(undone, () -> {
            done("Undid the last run: " + count(undone.removed(), "note") + " removed, and "
                    + count(undone.restored(), "other change") + " reversed.");
            undone.left().forEach(id -> terminal.line(id + " has been changed since, so its text stays."));
        });
    }
}
