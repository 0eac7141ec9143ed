package dev.crib.memory.store;

import dev.crib.base.text.FrontMatter;
import java.nio.file.Path;
import java.util.Optional;

/** The file {@code me.md}, which every briefing holds. */
public final class Profile {
    private Profile() {}

    public static Optional<Note> read(NoteStore store) {
        return store.read(file(store));
    }

    /** Adds what it does not say yet. One line becomes an item of its list. */
    public static Note add(Transaction tx, FrontMatter given) {
        String text = given.body();
        FrontMatter added = given.withBody(text.startsWith("- ") || text.contains("\n") ? text : "- " + text)
                .redacted();
        return read(tx.store())
                .map(me -> tx.update(me, content -> NoteMerge.of(content, added)))
                .orElseGet(() -> tx.put(file(tx.store()), added.with(Keys.TITLE, "About the user")));
    }

    private static Path file(NoteStore store) {
        return store.folder(Scope.GLOBAL).resolve(NoteLocation.ME);
    }
}
