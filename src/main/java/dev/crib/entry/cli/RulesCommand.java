package dev.crib.entry.cli;

import static dev.crib.base.text.Text.count;

import dev.crib.app.Notes;
import dev.crib.app.Rules;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = """
        Keep the notebook of rules, and turn them into guards.
        Lists the rules with their misses, the guards, and what is proposed.""",
        subcommands = {
            RulesCommand.Add.class,
            RulesCommand.Approve.class,
            RulesCommand.Miss.class,
            RulesCommand.Clear.class,
            RulesCommand.Diff.class,
            EnforceCommand.class,
            EnforceCommand.Lift.class
        },
        footer = """
        crib rules add --files "*.sql" "Never edit a migration that has shipped"
        crib rules enforce k3v9x2ab --pattern "^npm " --action deny""")
final class RulesCommand extends CribCommand implements TakesJson {
    private static final int CANDIDATES_SHOWN = 10;

    @Mixin
    ListWord list;

    @Override
    void run() {
        Rules.Notebook notebook = crib.rules().notebook();
        print(notebook, () -> describe(notebook));
    }

    private void describe(Rules.Notebook notebook) {
        if (notebook.rules().isEmpty()) terminal.line("No rules. `crib rules add TEXT` makes one.");
        terminal.section("Rules", notebook.rules(), rule -> {
            Note note = rule.note();
            return List.of(note.id(), note.topic(), "missed " + rule.misses(), note.line(160));
        });
        terminal.section(
                "Guards",
                notebook.guards(),
                guard -> List.of(
                        guard.id(), Text.lower(guard.action().name()), EnforceCommand.watched(guard), guard.text()));
        terminal.section("Proposed as hard rules (`crib rules enforce`)", notebook.proposed(), rule -> {
            Note note = rule.note();
            return List.of(note.id(), "on " + count(rule.days(), "day"), note.title());
        });
        terminal.section(
                "Candidates, newest of " + notebook.candidates().size() + " (`crib rules approve`, or `crib forget`)",
                first(CANDIDATES_SHOWN, notebook.candidates()),
                CribCommand::row);
    }

    @Command(name = "add", description = "Add a rule.")
    static final class Add extends CribCommand implements TakesJson {
        @Option(
                names = "--files",
                split = ",",
                paramLabel = "GLOB",
                description = "Show it when such a file is named, read or edited.")
        List<String> files = new ArrayList<>();

        @Option(names = "--trigger", paramLabel = "COMMAND", description = "Show it when this command is run.")
        List<String> triggers = new ArrayList<>();

        @Option(
                names = "--agents",
                split = ",",
                paramLabel = "TYPE",
                description = "Give it only to these kinds of subagent.")
        List<String> agents = new ArrayList<>();

        @Option(names = "--topic", paramLabel = "TOPIC", description = "The default is inferred.")
        String topic = "";

        @Mixin
        ScopeOption scope;

        @Mixin
        TextArgument text;

        @Override
        void run() {
            var when = new Notes.Conditions(triggers, files, agents);
            var draft = new Notes.Draft(Optional.of(Kind.RULE), text.required(), "", topic, List.of(), when);
            save(draft, Notes.New.in(scope.global));
        }
    }

    @Command(name = "approve", description = "Make a candidate a rule, in better words if you give any.")
    static final class Approve extends CribCommand implements TakesJson {
        @Parameters(index = "0", paramLabel = "ID", description = "The candidate.")
        String id = "";

        @Mixin
        TextArgument text;

        @Override
        void run() {
            print("Approved", crib.rules().approve(id, text.afterFirstWord().optional()));
        }
    }

    @Command(name = "miss", description = "Count a time that a rule was not followed.")
    static final class Miss extends CribCommand {
        @Parameters(paramLabel = "ID", arity = "1..*", description = "The rules.")
        List<String> ids = new ArrayList<>();

        @Override
        void run() {
            for (Rules.Rule rule : crib.rules().miss(ids)) {
                NoteId id = rule.note().id();
                String advice =
                        rule.proposed() ? " Make it a hard rule: crib rules enforce " + id + " --pattern REGEX" : "";
                terminal.line(id + " has been missed " + count(rule.misses(), "time") + "." + advice);
            }
        }
    }

    @Command(name = "clear", description = "Put away a rule that is no longer missed. Search still finds it.")
    static final class Clear extends CribCommand {
        @Parameters(paramLabel = "ID", arity = "1..*", description = "The rules.")
        List<String> ids = new ArrayList<>();

        @Override
        void run() {
            crib.rules().clear(ids).forEach(rule -> print("Cleared", rule));
        }
    }

    @Command(name = "diff", description = "Show how files have been changed since Claude last wrote them.")
    static final class Diff extends CribCommand {
        @Override
        void run() {
            List<String> changes = crib.rules().editsSinceWritten();
            if (changes.isEmpty()) terminal.line("Nothing that Claude wrote in the last week has been changed since.");
            else terminal.line(String.join("\n\n", changes));
        }
    }
}
