package dev.crib.entry.cli;

import dev.crib.app.Caller;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import dev.crib.feature.capture.ContextLevel;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.search.WorkState.Field;
import dev.crib.memory.store.LiveSession;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Show or correct where work on this branch stands.",
            "With -, reads lines that start with Task:, Status:, Next:, Blocker: and Question:."
        },
        footer = {
            "  crib state",
            "  crib state --next \"Test the rounding in tax.js\" --blocker \"Waiting for the tax tables\"",
            "  crib state --clear blockers"
        })
final class StateCommand extends CribCommand {
    @Option(names = "--task", paramLabel = "TEXT", description = "What is being worked on.")
    String task = "";

    @Option(names = "--status", paramLabel = "TEXT", description = "How far it has come.")
    String status = "";

    @Option(names = "--next", paramLabel = "TEXT", description = "The very next step.")
    String next = "";

    @Option(names = "--blocker", paramLabel = "TEXT", description = "Add something that is in the way.")
    List<String> blockers = new ArrayList<>();

    @Option(names = "--question", paramLabel = "TEXT", description = "Add an open question.")
    List<String> questions = new ArrayList<>();

    @Option(
            names = "--clear",
            split = ",",
            paramLabel = "FIELD",
            description = "Empty task, status, next, blockers or questions.")
    List<Field> cleared = new ArrayList<>();

    @Option(names = "--continue", description = "Save a continuation of this conversation for the next one.")
    boolean continuation;

    @Option(names = "--compact", description = "Say whether this is a good moment to compact.")
    boolean compact;

    @Mixin
    AsJson json;

    @Mixin
    TextArgument text;

    @Override
    void run(Context context) {
        Caller caller = context.caller();
        Map<Field, List<String>> changes = changes(
                text.labelled(context.terminal(), "task", "status", "next", "blocker", "question"),
                caller.standing().state());
        if (!changes.isEmpty()) {
            WorkState.state(context.crib().store, caller.siteForWriting(), caller.author(), changes);
            caller.publish();
        }
        if (continuation) {
            print(context, json, caller.standing().saveContinuation(window(context)));
        } else if (compact) {
            LiveSession window = window(context);
            context.crib().recorder.now(window);
            context.terminal()
                    .line(ContextLevel.advise(
                            ContextLevel.percentOf(window), context.crib().conversationOf(window)));
        } else {
            WorkState state = caller.standing().state();
            if (json.on)
                context.terminal()
                        .json(state.toJson().put("branch", caller.site().branch()));
            else
                context.terminal()
                        .line(
                                state.lines().isEmpty()
                                        ? "No work is recorded on this branch. `crib state --task TEXT` states some."
                                        : String.join("\n", state.lines()));
        }
    }

    private Map<Field, List<String>> changes(Map<String, List<String>> labelled, WorkState current) {
        var changes = new EnumMap<Field, List<String>>(Field.class);
        cleared.forEach(field -> changes.put(field, List.of()));
        Map.of(
                        Field.TASK,
                        List.of(task),
                        Field.STATUS,
                        List.of(status),
                        Field.NEXT,
                        List.of(next),
                        Field.BLOCKERS,
                        blockers,
                        Field.QUESTIONS,
                        questions)
                .forEach((field, options) -> {
                    String label =
                            Text.lower(field.name()).substring(0, field.name().length() - (field.isList() ? 1 : 0));
                    List<String> given = Stream.concat(
                                    options.stream(), labelled.getOrDefault(label, List.of()).stream())
                            .filter(value -> !value.isBlank())
                            .toList();
                    List<String> kept = field.isList() && !cleared.contains(field) ? current.get(field) : List.of();
                    if (!given.isEmpty())
                        changes.put(
                                field,
                                Stream.concat(kept.stream(), given.stream())
                                        .distinct()
                                        .toList());
                });
        return changes;
    }

    private static LiveSession window(Context context) {
        return context.crib()
                .windows
                .get(context.caller().session())
                .orElseThrow(() -> new CribException("That is about a running conversation. Ask Claude to run it."));
    }
}
