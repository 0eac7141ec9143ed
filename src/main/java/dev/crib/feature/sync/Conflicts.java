package dev.crib.feature.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.eclipse.jgit.diff.RawText;

/** Keeps this machine's side of a true conflict as a note. Its id comes from its text, so a repeated attempt adds nothing. */
record Conflicts(NoteStore store, String machine) {
    Note keep(String name, byte[] ours, byte[] theirs) {
        String id = Ids.derived(name + Ids.hash(ours));
        String text = new String(ours, UTF_8);
        Path file = store.layout().root().resolve(name);
        Optional<NoteLocation> place = NoteLocation.of(store.layout(), file);
        if (place.isPresent()) {
            Note own = Note.of(file, place.get(), FrontMatter.parse(text), Instant.now());
            return putOnce(
                    file.resolveSibling("conflict-" + id + ".md"),
                    own.content()
                            .with("id", id)
                            .with("conflict_of", own.id())
                            .with("title", own.title() + " (as on " + machine + ")"));
        }
        Path folder = store.folder(SyncScope.project(name).orElse(NoteLocation.GLOBAL));
        Body body = new Body("")
                .withSection("As on " + machine, indented(ours))
                .withSection("As on the other machine", indented(theirs));
        FrontMatter content = new Author("tool", "", "")
                .draft(Kind.REPORT, "Conflict in " + name, body.text())
                .with("id", id)
                .with("topic", "conflicts");
        return putOnce(folder.resolve("notes/conflict-" + id + ".md"), content);
    }

    /** A sync that was cut short meets the same conflict again, and the person may have edited its note by then. */
    private Note putOnce(Path file, FrontMatter content) {
        return store.read(file).orElseGet(() -> store.put(file, content));
    }

    private static String indented(byte[] content) {
        if (RawText.isBinary(content) || content.length > Note.MAX_BYTES / 4)
            return "It is not short text. The replaced file is in local/backups/sync.";
        return "````\n" + new String(content, UTF_8).stripTrailing() + "\n````";
    }
}
