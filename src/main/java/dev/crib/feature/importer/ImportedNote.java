package dev.crib.feature.importer;

import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.nio.file.Path;
import java.time.Instant;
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
    static final String PROFILE = "profile";

    static final String OVERLAY = "overlay";

    static FrontMatter note(Kind kind, String title, String text, Instant created) {
        return FrontMatter.empty()
                .with("kind", kind.toString())
                .with(
                        "title",
                        Text.line(Redactor.redact(title.isBlank() ? Note.titleOf(Redactor.redact(text)) : title), 200))
                .with("created", created)
                .with("updated", created)
                .with("origin", "model")
                .withBody(text);
    }

    static ImportedNote global(FrontMatter content) {
        return new ImportedNote(true, Optional.empty(), "", content);
    }

    static ImportedNote in(Optional<Path> folder, FrontMatter content) {
        return new ImportedNote(false, folder, "", content);
    }

    static ImportedNote named(String project, FrontMatter content) {
        return new ImportedNote(false, Optional.empty(), project, content);
    }
}
