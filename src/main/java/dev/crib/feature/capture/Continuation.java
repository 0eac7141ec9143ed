package dev.crib.feature.capture;

import static java.util.stream.Collectors.joining;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The least that a fresh context needs to carry on one session's work: under 500 tokens, with the file and the next action. */
public final class Continuation {
    private Continuation() {}

    public static Path file(NoteStore store, LiveSession window) {
        return store.folder(window.site().project())
                .resolve(Kind.HANDOFF.folder())
                .resolve("continue-" + SessionFiles.id(window.session()) + ".md");
    }

    public static Note write(NoteStore store, LiveSession window, Summary summary, WorkState state) {
        List<String> next = Stream.of(
                        state.stated().contains(WorkState.Field.NEXT)
                                ? state.get(WorkState.Field.NEXT)
                                : List.<String>of(),
                        summary.open(),
                        summary.asked().reversed().stream()
                                .map(asked -> "Go on with: " + asked)
                                .toList())
                .flatMap(List::stream)
                .toList();
        String text = Stream.of(
                        line("Next action", next.stream().limit(1), 50),
                        line("File", summary.files().reversed().stream().limit(3), 35),
                        line("Goal", summary.asked().stream().limit(1), 45),
                        line("Done", summary.done().reversed().stream().limit(1), 55),
                        line("Decided", summary.decided().reversed().stream().limit(2), 45),
                        line("Check with", summary.commands().stream().limit(1), 25))
                .filter(line -> !line.isEmpty())
                .collect(joining("\n"));
        if (text.isEmpty())
            throw new CribException(
                    "Nothing of this conversation is recorded, so there is nothing to continue. `crib status` shows whether capture is on.");
        return store.put(
                file(store, window),
                new Author("model", window.session(), window.site().branch())
                        .draft(Kind.HANDOFF, "Continuation", text)
                        .with("id", Ids.derived("continue " + window.session()))
                        .with("continuation", true));
    }

    private static String line(String label, Stream<String> values, int tokens) {
        String text = values.collect(joining("; "));
        return text.isEmpty() ? "" : label + ": " + Text.clipToTokens(text, tokens);
    }
}
