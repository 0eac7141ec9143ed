package dev.crib.entry.cli;

import dev.crib.app.Crib;
import dev.crib.app.Lookup;
import dev.crib.memory.store.Feedback;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Raises or lowers confidence in notes. */
abstract class FeedbackCommand extends CribCommand {
    @Parameters(paramLabel = "ID", arity = "1..*", description = "The notes.")
    List<String> ids = new ArrayList<>();

    @Mixin
    AsJson json;

    void record(Crib crib, Terminal terminal, Feedback.Signal signal) {
        List<Lookup.Rated> notes = crib.notes().rate(ids, signal);
        json.print(
                terminal,
                Map.of("notes", notes),
                () -> notes.forEach(rated -> terminal.line(rated.note().id() + " has confidence " + rated.confidence()
                        + (rated.trusted() ? "" : ", too low for the briefing") + ": "
                        + rated.note().title())));
    }

    @Command(description = "Say that a note proved right.", footer = "  crib reinforce k3v9x2ab")
    static final class Reinforce extends FeedbackCommand {
        @Override
        void run(Crib crib, Terminal terminal) {
            record(crib, terminal, Feedback.Signal.REINFORCED);
        }
    }

    @Command(description = "Say that a note proved doubtful.", footer = "  crib weaken k3v9x2ab")
    static final class Weaken extends FeedbackCommand {
        @Override
        void run(Crib crib, Terminal terminal) {
            record(crib, terminal, Feedback.Signal.WEAKENED);
        }
    }
}
