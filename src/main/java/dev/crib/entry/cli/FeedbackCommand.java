package dev.crib.entry.cli;

import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Raises or lowers confidence in notes. */
abstract class FeedbackCommand extends CribCommand {
    @Parameters(paramLabel = "ID", arity = "1..*", description = "The notes.")
    List<String> ids = new ArrayList<>();

    @Mixin
    AsJson json;

    void record(Context context, Feedback.Signal signal) {
        List<Note> notes =
                ids.stream().map(context.caller()::liveNote).distinct().toList();
        notes.forEach(note -> context.crib().feedback.record(note.id(), signal));
        Confidence confidence = context.crib().confidence();
        if (json.on)
            context.terminal()
                    .json(listing(
                            "notes", notes.stream().map(note -> note.toJson().put("confidence", confidence.of(note)))));
        else
            notes.forEach(note -> context.terminal()
                    .line(note.id() + " has confidence " + confidence.of(note)
                            + (confidence.isTrusted(note) ? "" : ", too low for the briefing") + ": " + note.title()));
    }

    @Command(description = "Say that a note proved right.", footer = "  crib reinforce k3v9x2ab")
    static final class Reinforce extends FeedbackCommand {
        @Override
        void run(Context context) {
            record(context, Feedback.Signal.REINFORCED);
        }
    }

    @Command(description = "Say that a note proved doubtful.", footer = "  crib weaken k3v9x2ab")
    static final class Weaken extends FeedbackCommand {
        @Override
        void run(Context context) {
            record(context, Feedback.Signal.WEAKENED);
        }
    }
}
