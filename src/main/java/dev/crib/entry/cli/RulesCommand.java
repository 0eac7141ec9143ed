package dev.crib.entry.cli;

import static java.util.Comparator.comparing;

import dev.crib.app.Caller;
import dev.crib.app.Crib;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.capture.AgentEdits;
import dev.crib.feature.guard.RuleGuards;
import dev.crib.feature.notes.Rulebook;
import dev.crib.feature.notes.Saver;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Workplace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Keep the notebook of rules, and turn them into guards.",
            "Lists the rules with their misses, the guards, and what is proposed."
        },
        subcommands = {
            RulesCommand.Add.class,
            RulesCommand.Approve.class,
            RulesCommand.Miss.class,
            RulesCommand.Clear.class,
            RulesCommand.Diff.class,
            EnforceCommand.class,
            EnforceCommand.Lift.class
        },
        footer = {
            "  crib rules add --files \"*.sql\" \"Never edit a migration that has shipped\"",
            "  crib rules enforce k3v9x2ab --pattern \"^npm \" --action deny"
        })
final class RulesCommand extends CribCommand {
    private static final int CANDIDATES_SHOWN = 10;

    @Mixin
    AsJson json;

    @Mixin
    ListWord list;

    @Override
    void run(Context context) {
        Workplace site = context.caller().site();
        Rulebook notebook = context.caller().notebook();
        Crib crib = context.crib();
        List<Note> rules =
                notebook.rules(site).stream().sorted(comparing(Note::topic)).toList();
        List<Note> proposed = notebook.repeatOffenders(site).stream()
                .filter(note -> !crib.hardRules.enforces(note))
                .toList();
        List<RuleGuards.Rule> guards = crib.hardRules.all().stream()
                .filter(guard -> site.scopes().contains(crib.projects.current(guard.scope())))
                .toList();
        List<Note> candidates = notebook.candidates(site);
        Terminal terminal = context.terminal();
        if (json.on) {
            terminal.json(listing(
                            "rules", rules.stream().map(rule -> rule.toJson().put("misses", notebook.misses(rule))))
                    .setAll(Map.of(
                            "guards",
                            Json.arrayOf(guards.stream().map(RuleGuards.Rule::toJson)),
                            "proposed",
                            Json.arrayOf(proposed.stream().map(Note::toJson)),
                            "candidates",
                            Json.arrayOf(candidates.stream().map(Note::toJson)))));
            return;
        }
        if (rules.isEmpty()) terminal.line("No rules. `crib rules add TEXT` makes one.");
        terminal.section(
                "Rules",
                rules.stream()
                        .map(rule -> List.of(
                                rule.id(),
                                rule.topic(),
                                "missed " + notebook.misses(rule),
                                Text.line(rule.lead(), 160)))
                        .toList());
        terminal.section(
                "Guards",
                guards.stream()
                        .map(guard -> List.of(
                                guard.id(),
                                Text.lower(guard.action().name()),
                                guard.tool() + " " + guard.pattern(),
                                guard.text()))
                        .toList());
        terminal.section(
                "Proposed as hard rules (`crib rules enforce`)",
                proposed.stream()
                        .map(note -> List.of(note.id(), "on " + Text.count(notebook.days(note), "day"), note.title()))
                        .toList());
        terminal.section(
                "Candidates, newest of " + candidates.size() + " (`crib rules approve`, or `crib forget`)",
                candidates.stream()
                        .limit(CANDIDATES_SHOWN)
                        .map(CribCommand::row)
                        .toList());
    }

    @Command(name = "add", description = "Add a rule.")
    static final class Add extends CribCommand {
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
        AsJson json;

        @Mixin
        TextArgument text;

        @Override
        void run(Context context) {
            Caller caller = context.caller();
            String rule = text.required(context.terminal());
            var draft = new Saver.Draft(scope.of(caller), Optional.of(Kind.RULE), rule, "", topic, List.of());
            Saver.Result result = caller.saver().save(draft, caller.author(), List.of());
            Map.of("files", files, "triggers", triggers, "agents", agents).forEach((key, values) -> {
                if (!values.isEmpty()) context.crib().store.update(result.note(), content -> content.with(key, values));
            });
            report(context, json, result);
        }
    }

    @Command(name = "approve", description = "Make a candidate a rule, in better words if you give any.")
    static final class Approve extends CribCommand {
        @Parameters(index = "0", paramLabel = "ID", description = "The candidate.")
        String id = "";

        @Mixin
        AsJson json;

        @Mixin
        TextArgument text;

        @Override
        void run(Context context) {
            Note note = context.caller().liveNote(id);
            if (!Kind.KNOWLEDGE.contains(note.kind()))
                throw new CribException("A " + note.kind() + " cannot become a rule. Use `crib rules add`.");
            report(
                    context,
                    json,
                    context.caller().notebook().approve(note, text.optional(context.terminal())),
                    "Approved ");
        }
    }

    @Command(name = "miss", description = "Count a time that a rule was not followed.")
    static final class Miss extends CribCommand {
        @Parameters(paramLabel = "ID", arity = "1..*", description = "The rules.")
        List<String> ids = new ArrayList<>();

        @Override
        void run(Context context) {
            for (Note rule : ids.stream().map(context.caller()::liveNote).toList()) {
                context.crib().feedback.record(rule.id(), Feedback.Signal.MISSED);
                Rulebook notebook = context.caller().notebook();
                boolean propose =
                        notebook.repeatOffenders(context.caller().site()).contains(rule)
                                && !context.crib().hardRules.enforces(rule);
                context.terminal()
                        .line(rule.id() + " has been missed " + Text.count(notebook.misses(rule), "time") + "."
                                + (propose
                                        ? " Make it a hard rule: crib rules enforce " + rule.id() + " --pattern REGEX"
                                        : ""));
            }
        }
    }

    @Command(name = "clear", description = "Put away a rule that is no longer missed. Search still finds it.")
    static final class Clear extends CribCommand {
        @Parameters(paramLabel = "ID", arity = "1..*", description = "The rules.")
        List<String> ids = new ArrayList<>();

        @Override
        void run(Context context) {
            ids.stream()
                    .map(context.caller()::liveNote)
                    .toList()
                    .forEach(rule -> context.terminal()
                            .line("Cleared "
                                    + context.crib()
                                            .store
                                            .archive(rule, Shelf.STALE)
                                            .id() + ": " + rule.title()));
        }
    }

    @Command(name = "diff", description = "Show how files have been changed since Claude last wrote them.")
    static final class Diff extends CribCommand {
        @Override
        void run(Context context) {
            List<String> changes = new AgentEdits(context.crib().layout)
                    .changes(context.caller().site().project());
            context.terminal()
                    .line(
                            changes.isEmpty()
                                    ? "Nothing that Claude wrote in the last week has been changed since."
                                    : String.join("\n\n", changes));
        }
    }
}
