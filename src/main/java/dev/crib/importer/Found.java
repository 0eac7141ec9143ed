package dev.crib.importer;

import dev.crib.store.FrontMatter;
import dev.crib.store.Kind;
import dev.crib.store.Note;
import dev.crib.text.Redactor;
import dev.crib.text.Text;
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
public record Found(boolean global, Optional<Path> folder, String project, FrontMatter content) {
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

    static Found global(FrontMatter content) {
        return new Found(true, Optional.empty(), "", content);
    }

    static Found in(Optional<Path> folder, FrontMatter content) {
        return new Found(false, folder, "", content);
    }

    static Found named(String project, FrontMatter content) {
        return new Found(false, Optional.empty(), project, content);
    }
}
