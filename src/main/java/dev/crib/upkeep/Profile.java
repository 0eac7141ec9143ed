package dev.crib.upkeep;

import dev.crib.store.FrontMatter;
import dev.crib.store.Note;
import dev.crib.store.NoteStore;
import dev.crib.store.Place;
import dev.crib.text.Redactor;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** The file {@code me.md}, which every briefing holds. */
public final class Profile {
    private Profile() {}

    /** Adds what it does not say yet. */
    public static Note add(NoteStore store, String text, UnaryOperator<FrontMatter> also) {
        Path file = store.folder(Place.GLOBAL).resolve(Place.ME);
        FrontMatter added = FrontMatter.empty()
                .withBody(Redactor.redact(text.startsWith("- ") || text.contains("\n") ? text : "- " + text));
        return store.locked(() -> store.read(file)
                .map(me -> store.update(me, content -> also.apply(Merge.of(content, added))))
                .orElseGet(() -> store.put(file, also.apply(added.with("title", "About the user")))));
    }
}
