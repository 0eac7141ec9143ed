package dev.crib.feature.notes;

import static java.util.stream.Collectors.joining;

import dev.crib.base.text.CribException;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.search.WorkState.Field;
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
import java.util.ArrayList;
import java.util.List;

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
        var next = new ArrayList<String>();
        if (state.stated().contains(Field.NEXT)) next.addAll(state.get(Field.NEXT));
        next.addAll(summary.open());
        summary.questions().forEach(question -> next.add("Have this answered: " + question));
        summary.asked().reversed().forEach(asked -> next.add("Go on with: " + asked));
        String text = Text.join(
                "\n",
                line("Next action", next, 1, 50),
                line("File", summary.files().reversed(), 3, 35),
                line("Goal", summary.asked(), 1, 45),
                line("Done", summary.done().reversed(), 1, 55),
                line("Decided", summary.decided().reversed(), 2, 45),
                line("Check with", summary.commands(), 1, 25));
        if (text.isEmpty())
            throw new CribException(
                    "Nothing of this conversation is recorded, so there is nothing to continue. `crib status` shows whether capture is on.");
        String branch = session.place().branch();
        FrontMatter content = new Author(Provenance.quoting(Origin.MODEL, session.id(), ""), branch, tx.now())
                .draft(NoteId.derived("continue " + session.id()), Kind.HANDOFF, "Continuation", text);
        return tx.put(file(tx.store(), session), content.with(Keys.CONTINUATION, true));
    }

    private static String line(String label, List<String> values, int most, int tokens) {
        String text = values.stream().limit(most).collect(joining("; "));
        return text.isEmpty() ? "" : label + ": " + Text.clipToTokens(text, tokens);
    }
}
