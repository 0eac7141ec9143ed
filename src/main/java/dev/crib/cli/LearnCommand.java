package dev.crib.cli;

import dev.crib.app.Caller;
import dev.crib.store.Note;
import dev.crib.store.Place;
import dev.crib.text.Text;
import io.smallrye.mutiny.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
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
    private static final Pattern LABEL = Pattern.compile("(?im)^(problem|fix|trigger)\\s*[:：]\\s*");

    @Option(names = "--problem", paramLabel = "TEXT", description = "What went wrong.")
    String problem = "";

    @Option(names = "--fix", paramLabel = "TEXT", description = "What to do instead.")
    String fix = "";

    @Option(
            names = "--trigger",
            paramLabel = "TEXT",
            description = "A command, which may end in \"without FLAG\", or words from the error. Repeatable.")
    List<String> triggers = new ArrayList<>();

    @Option(names = "--global", description = "For every project.")
    boolean global;

    @Mixin
    AsJson json;

    @Mixin
    TextArgument text;

    @Override
    void run(Context context) {
        String[] parts = LABEL.splitWithDelimiters(text.optional(context.terminal()), -1);
        for (int i = 1; i + 1 < parts.length; i += 2) {
            String value = parts[i + 1].strip();
            switch (Text.lower(parts[i]).charAt(0)) {
                case 'p' -> problem = value;
                case 'f' -> fix = value;
                default -> triggers.add(value);
            }
        }
        if (problem.isBlank() || fix.isBlank()) throw misuse("A lesson needs both a problem and a fix.");
        Caller caller = context.caller();
        String scope = global ? Place.GLOBAL : caller.siteForWriting().project();
        Note lesson = caller.notebook()
                .learn(
                        scope,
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
