package dev.crib.feature.notes;

import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Redactor;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** The file {@code me.md}, which every briefing holds. */
public final class Profile {
    private Profile() {}

    /** Adds what it does not say yet. */
    public static Note add(NoteStore store, String text, UnaryOperator<FrontMatter> also) {
        Path file = store.folder(NoteLocation.GLOBAL).resolve(NoteLocation.ME);
        FrontMatter added = FrontMatter.empty()
                .withBody(Redactor.redact(text.startsWith("- ") || text.contains("\n") ? text : "- " + text));
        return store.locked(() -> store.read(file)
                .map(me -> store.update(me, content -> also.apply(NoteMerge.of(content, added))))
                .orElseGet(() -> store.put(file, also.apply(added.with("title", "About the user")))));
    }
}
