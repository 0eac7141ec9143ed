package dev.crib.feature.notes;

import static java.util.stream.Collectors.joining;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Provenance;
import dev.crib.memory.store.Summary;
import dev.crib.memory.store.Transaction;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The least that a fresh context needs to carry on one session's work: under 500 tokens, with the file and the next
 * action.
 */
public final class Continuation {
    private Continuation() {}

    public static Path file(NoteStore store, LiveSession session) {
        return store.folder(session.place().project())
                .resolve(Kind.HANDOFF.folder(), "continue-" + NoteId.of(session.id()) + ".md");
    }

    public static Note write(Transaction tx, LiveSession session, Summary summary, WorkState state) {
        List<String> next = Stream.of(
                        state.stated().contains(WorkState.Field.NEXT)
                                ? state.get(WorkState.Field.NEXT)
                                : List.<String>of(),
                        summary.open(),
                        summary.questions().stream()
                                .map(question -> "Have this answered: " + question)
                                .toList(),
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
        var author = new Author(
                Provenance.quoting(Origin.MODEL, session.id(), ""),
                session.place().branch(),
                tx.now());
        return tx.put(
                file(tx.store(), session),
                author.draft(NoteId.derived("continue " + session.id()), Kind.HANDOFF, "Continuation", text)
                        .with(Keys.CONTINUATION, true));
    }

    private static String line(String label, Stream<String> values, int tokens) {
        String text = values.collect(joining("; "));
        return text.isEmpty() ? "" : label + ": " + Text.clipToTokens(text, tokens);
    }
}
