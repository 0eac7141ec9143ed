package dev.crib.entry.cli;

import dev.crib.app.Work;
import dev.crib.memory.search.WorkState.Field;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = """
        Show or correct where work on this branch stands.
        With -, reads lines that start with Task:, Status:, Next:, Blocker: and Question:.""", footer = """
        crib state
        crib state --next "Test the rounding in tax.js" --blocker "Waiting for the tax tables"
        crib state --clear blockers""")
final class StateCommand extends CribCommand implements TakesJson {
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
    TextArgument text;

    @Override
    void run() {
        List<String> labels = List.of("task", "status", "next", "blocker", "question");
        var values = new EnumMap<Field, List<String>>(Field.class);
        var options = List.of(List.of(task), List.of(status), List.of(next), blockers, questions);
        text.labelled(labels, Set.of("blocker", "question"), options).forEach((label, given) -> {
            for (Field field : Field.values()) if (field.key().startsWith(label)) values.put(field, given);
        });
        Work work = crib.work();
        work.state(new Work.Statement(values, Set.copyOf(cleared)));
        if (continuation) {
            print(work.saveContinuation());
        } else if (compact) {
            terminal.line(work.compactionAdvice());
        } else {
            Work.State state = work.state();
            String none = "No work is recorded on this branch. `crib state --task TEXT` states some.";
            print(state, state.state().lines().stream(), none);
        }
    }
}
