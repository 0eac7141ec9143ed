package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import dev.crib.app.Crib;
import dev.crib.app.Notes;
import dev.crib.feature.notes.Saver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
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
    void run(Crib crib, Terminal terminal) {
        Map<String, List<String>> parts = text.labelled(
                terminal,
                List.of("problem", "fix", "trigger"),
                Set.of("trigger"),
                List.of(List.of(problem), List.of(fix), triggers));
        if (!parts.containsKey("problem") || !parts.containsKey("fix"))
            throw misuse("A lesson needs both a problem and a fix.");
        // A trigger is one line. What follows it is more advice.
        List<String> given = parts.getOrDefault("trigger", List.of());
        String advice = Stream.concat(
                        parts.get("fix").stream(),
                        given.stream().flatMap(part -> part.lines().skip(1)))
                .collect(joining("\n"));
        var lesson = Notes.Draft.lesson(
                String.join("\n", parts.get("problem")),
                advice,
                given.stream().flatMap(part -> part.lines().limit(1)).toList());
        Saver.Result result = crib.notes().save(lesson, Notes.New.in(scope.global));
        json.print(terminal, result, result.describe("Learned"));
    }
}
