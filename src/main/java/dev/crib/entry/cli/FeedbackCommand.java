package dev.crib.entry.cli;

import dev.crib.app.Lookup;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Raises or lowers confidence in notes. */
abstract class FeedbackCommand extends CribCommand implements TakesJson {
    @Parameters(paramLabel = "ID", arity = "1..*", description = "The notes.")
    List<String> ids = new ArrayList<>();

    void record(Feedback.Signal signal) {
        List<Lookup.Rated> notes = crib.notes().rate(ids, signal);
        print(Map.of("notes", notes), () -> notes.forEach(this::describe));
    }

    private void describe(Lookup.Rated rated) {
        Note note = rated.note();
        String doubt = rated.trusted() ? "" : ", too low for the briefing";
        terminal.line(note.id() + " has confidence " + rated.confidence() + doubt + ": " + note.title());
    }

    @Command(description = "Say that a note proved right.", footer = "crib reinforce k3v9x2ab")
    static final class Reinforce extends FeedbackCommand {
        @Override
        void run() {
            record(Feedback.Signal.REINFORCED);
        }
    }

    @Command(description = "Say that a note proved doubtful.", footer = "crib weaken k3v9x2ab")
    static final class Weaken extends FeedbackCommand {
        @Override
        void run() {
            record(Feedback.Signal.WEAKENED);
        }
    }
}
