package dev.crib.entry.cli;

import dev.crib.app.Caller;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Save a lesson: a problem, its fix, and when to bring it up.",
            "With -, reads lines that start with Problem:, Fix: and Trigger:."
        },
        footer =
                "  crib learn --problem \"tsc litters src with .js files\" --fix \"Pass --noEmit\" --trigger \"tsc without --noEmit\"")
final class LearnCommand extends CribCommand {

    @Option(names = "--problem", paramLabel = "TEXT", description = "What went wrong.")
    String problem = "";

    @Option(names = "--fix", paramLabel = "TEXT", description = "What to do instead.")
    String fix = "";

    @Option(
            names = "--trigger",
            paramLabel = "TEXT",
            description = "A command, which may end in \"without FLAG\", or words from the error. Repeatable.")
    List<String> triggers = new ArrayList<>();

    @Mixin
    ScopeOption scope;

    @Mixin
    AsJson json;

    @Mixin
    TextArgument text;

    @Override
    void run(Context context) {
        Map<String, List<String>> labelled = text.labelled(context.terminal(), "problem", "fix", "trigger");
        problem = String.join("\n", labelled.getOrDefault("problem", List.of(problem)));
        fix = String.join("\n", labelled.getOrDefault("fix", List.of(fix)));
        triggers.addAll(labelled.getOrDefault("trigger", List.of()));
        if (problem.isBlank() || fix.isBlank()) throw misuse("A lesson needs both a problem and a fix.");
        Caller caller = context.caller();
        Note lesson = caller.notebook()
                .learn(
                        scope.of(caller),
                        caller.author(),
                        problem.strip(),
                        fix.strip(),
                        triggers.stream()
                                .map(Text::oneLine)
                                .filter(trigger -> !trigger.isEmpty())
                                .toList());
        report(context, json, lesson, "Learned ");
    }
}
