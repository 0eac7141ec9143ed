package dev.crib.entry.cli;

import dev.crib.app.Notes;
import dev.crib.feature.notes.Saver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = """
        Save a lesson: a problem, its fix, and when to bring it up.
        With -, reads lines that start with Problem:, Fix: and Trigger:.""",
        footer =
                "crib learn --problem \"tsc litters src with .js files\" --fix \"Pass --noEmit\" --trigger \"tsc without --noEmit\"")
final class LearnCommand extends CribCommand implements TakesJson {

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
    TextArgument text;

    @Override
    void run() {
        var options = List.of(List.of(problem), List.of(fix), triggers);
        Map<String, List<String>> parts =
                text.labelled(List.of("problem", "fix", "trigger"), Set.of("trigger"), options);
        if (!parts.containsKey("problem") || !parts.containsKey("fix"))
            throw misuse("A lesson needs both a problem and a fix.");
        // A trigger is one line. What follows it is more advice.
        var advice = new ArrayList<>(parts.get("fix"));
        var when = new ArrayList<String>();
        for (String part : parts.getOrDefault("trigger", List.of())) {
            part.lines().limit(1).forEach(when::add);
            part.lines().skip(1).forEach(advice::add);
        }
        var lesson = Notes.Draft.lesson(String.join("\n", parts.get("problem")), String.join("\n", advice), when);
        Saver.Result result = crib.notes().save(lesson, Notes.New.in(scope.global));
        print(result, result.describe("Learned"));
    }
}
