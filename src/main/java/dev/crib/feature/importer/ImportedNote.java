package dev.crib.feature.importer;

import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Key;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Origin;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A note that can be imported.
 *
 * @param folder the project's folder, if the source names one
 * @param project the project's name, if that is all that the source gives
 * @param content with no id: that is derived, so that importing twice adds nothing
 */
public record ImportedNote(boolean global, Optional<Path> folder, String project, FrontMatter content) {
    /** Statuses that send a note straight to the archive. */
    static final String ARCHIVED = "archived";

    static final String SUPERSEDED = "superseded";

    /** Flags: it belongs in me.md, or in its branch's overlay. */
    static final Key<Boolean> PROFILE = Key.flag("profile");

    static final Key<Boolean> OVERLAY = Key.flag("overlay");

    /** What the other tool counted. */
    static final Key<String> USES = Key.text("uses");

    static final Key<List<String>> COMMENTS = Key.list("comments");

    static FrontMatter note(Kind kind, String title, String text, Instant created) {
        return by(Origin.MODEL, kind, title, text, created);
    }

    static FrontMatter by(Origin origin, Kind kind, String title, String text, Instant created) {
        String heading = Text.oneLine(Redactor.redact(title.isBlank() ? Note.titleOf(Redactor.redact(text)) : title));
        return Author.unattached(origin, created).draft(new NoteId(""), kind, heading, text);
    }

    static ImportedNote global(FrontMatter content) {
        return new ImportedNote(true, Optional.empty(), "", content);
    }

    static ImportedNote in(Path folder, FrontMatter content) {
        return new ImportedNote(false, Optional.of(folder), "", content);
    }

    ImportedNote with(FrontMatter other) {
        return new ImportedNote(global, folder, project, other);
    }

    static ImportedNote named(String project, FrontMatter content) {
        return new ImportedNote(false, Optional.empty(), project, content);
    }
}
