package dev.crib.feature.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Scope;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.jgit.diff.RawText;

/**
 * Keeps this machine's side of a true conflict as a note. Its id comes from its text, so a repeated attempt adds
 * nothing.
 */
record Conflicts(NoteStore store, SyncScope scope, String machine) {
    Note keep(String name, byte[] ours, byte[] theirs) {
        NoteId id = NoteId.derived(name + Ids.hash(ours));
        Path file = store.layout().root().resolve(name);
        Optional<NoteLocation> location = NoteLocation.of(store.layout(), file);
        Optional<String> text = Text.decode(ours);
        if (location.isPresent() && text.isPresent()) {
            Note own = Note.of(file, location.get(), FrontMatter.parse(text.get()), store.now());
            FrontMatter copy = own.provenance().asCopyOf(own.id()).into(own.content());
            String title = own.title() + " (as on " + machine + ")";
            return putOnce(Io.parent(file), id, copy.with(Keys.ID, id.value()).with(Keys.TITLE, title));
        }
        Body body = new Body("")
                .withSection("As on " + machine, indented(ours))
                .withSection("As on the other machine", indented(theirs));
        FrontMatter content = Author.unattached(Origin.TOOL, store.now())
                .draft(id, Kind.REPORT, "Conflict in " + name, body.text())
                .with(Keys.TOPIC, "conflicts");
        return putOnce(store.folder(scope.project(name).orElse(Scope.GLOBAL)).resolve("notes"), id, content);
    }

    /** A sync that was cut short meets the same conflict again, and the person may have edited its note by then. */
    private Note putOnce(Path folder, NoteId id, FrontMatter content) {
        Path file = folder.resolve("conflict-" + id + ".md");
        return store.read(file).orElseGet(() -> store.transact(tx -> tx.put(file, content)));
    }

    private static String indented(byte[] content) {
        if (RawText.isBinary(content) || content.length > Note.MAX_BYTES / 4)
            return "It is not short text. The replaced file is in local/backups/sync.";
        return "````\n" + new String(content, UTF_8).stripTrailing() + "\n````";
    }
}
