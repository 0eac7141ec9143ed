package dev.crib.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The one way to change memory: it redacts, writes atomically, archives what it removes, and notes what it touched. */
public final class Transaction {
    private final NoteStore store;
    private final Disk disk;
    private final Instant now;
    private final Set<Path> touched = new HashSet<>();

    Transaction(NoteStore store) {
        this.store = store;
        this.disk = store.disk();
        this.now = store.now();
    }

    public NoteStore store() {
        return store;
    }

    public Instant now() {
        return now;
    }

    /** So far. */
    public ChangeSet changes() {
        return new ChangeSet(touched.stream()
                .filter(path -> !path.startsWith(store.layout().local("")))
                .collect(toUnmodifiableSet()));
    }

    /** This machine's random id, made on first use. */
    public String machine() {
        Path file = store.layout().local("machine-id");
        String id = Io.text(file).strip();
        if (id.isEmpty()) {
            id = Ids.random();
            disk.write(file, id + "\n");
        }
        return id;
    }

    /** {@code branch} is "" unless the note belongs to that branch alone. */
    public Note create(Scope scope, String branch, FrontMatter draft, Shelf shelf) {
        String slug = Text.slug(Redactor.redact(draft.get(Keys.TITLE)));
        String folder = NoteLocation.overlayOf(branch)
                + draft.get(Keys.KIND).orElse(Kind.FACT).folder();
        String name = folder + "/" + Text.join("-", slug, draft.get(Keys.ID)) + ".md";
        return put(shelf == Shelf.LIVE ? store.folder(scope).resolve(name) : archivePath(scope, name, shelf), draft);
    }

    /** Writes a note at a path of the caller's choice. */
    public Note put(Path file, FrontMatter content) {
        FrontMatter clean = content.redacted();
        return write(file, clean, clean);
    }

    /** Edits the file as it is now, so that a concurrent edit is not lost. Its id and date are written into it. */
    public Note update(Note note, UnaryOperator<FrontMatter> edit) {
        Note current = current(note);
        FrontMatter identified = current.content().with(Keys.ID, current.id().value());
        FrontMatter edited =
                edit.apply(identified.has(Keys.CREATED) ? identified : identified.at(Keys.CREATED, current.created()));
        // What the person typed into the file is theirs; only what arrives now is redacted.
        return Redactor.holdsSecret(current.content().render())
                ? write(note.path(), edited, edited.redacted())
                : put(note.path(), edited);
    }

    /** Like {@link #update}, and the present text is kept in the archive. */
    public Note replace(Note note, UnaryOperator<FrontMatter> edit) {
        keepVersion(current(note).location(), Io.bytes(note.path()).orElseThrow());
        return update(note, edit);
    }

    public void keepVersion(NoteLocation location, byte[] content) {
        writeFile(archivePath(location.scope(), location.name(), Shelf.REPLACED), content);
    }

    public Note archive(Note note, Shelf shelf) {
        return relocate(current(note), archivePath(note.scope(), note.location().name(), shelf));
    }

    public void supersede(Note note, NoteId successor) {
        archive(update(note, content -> content.with(Keys.SUPERSEDED_BY, successor.value())), Shelf.SUPERSEDED);
    }

    /** Brings an archived note back. A later version of it goes to the archive, and any other note stays. */
    public Note restore(Note archived) {
        Path home = store.folder(archived.scope()).resolve(archived.location().name());
        Note returning = current(archived);
        store.read(home)
                .filter(occupant -> occupant.id().equals(returning.id()))
                .ifPresent(later -> archive(later, Shelf.REPLACED));
        Note restored = relocate(returning, Io.freeName(home));
        return restored.content().has(Keys.SUPERSEDED_BY)
                ? update(restored, content -> content.with(Keys.SUPERSEDED_BY, ""))
                : restored;
    }

    /** Moves a note to a scope, and to a branch of it unless that is "", keeping its id. */
    public Note move(Note note, Scope scope, String branch) {
        String name = NoteLocation.overlayOf(branch) + note.location().nameInOverlay();
        Note moving = update(note, content -> branch.isEmpty() ? content : content.with(Keys.BRANCH, branch));
        return relocate(moving, Io.freeName(store.folder(scope).resolve(name)));
    }

    public void writeFile(Path file, byte[] content) {
        touched.add(file);
        disk.write(file, content);
    }

    /** For this machine's own files that change together with memory. */
    public void writeJson(Path file, Object value) {
        writeFile(file, Json.pretty(value).getBytes(UTF_8));
    }

    /** Adds text after the first {@code length} bytes, dropping whatever a crash left beyond them. */
    void append(Path file, long length, String text) {
        touched.add(file);
        disk.appendAt(file, length, text);
    }

    void moveFile(Path from, Path to) {
        touched.addAll(List.of(from, to));
        disk.move(from, to);
    }

    /** Deletes a file or folder for good. */
    public void destroy(Path path) {
        touched.add(path);
        disk.delete(path);
    }

    /** A write that was cut short leaves its text in a hidden file. */
    public void deleteLeftovers() {
        disk.deleteLeftovers(store.layout().root());
    }

    private Note write(Path file, FrontMatter content, FrontMatter redacted) {
        byte[] bytes = content.render().getBytes(UTF_8);
        if (bytes.length > Note.MAX_BYTES) throw NoteStore.tooLarge(file);
        // A zero would make the file read as one that is not text.
        if (content.body().indexOf(0) >= 0)
            bytes = content.render().replace('\0', '␀').getBytes(UTF_8);
        writeFile(file, bytes);
        return noteAt(file, redacted, now);
    }

    private Note relocate(Note note, Path target) {
        moveFile(note.path(), target);
        return noteAt(target, note.content().redacted(), note.updated());
    }

    private Note noteAt(Path file, FrontMatter content, Instant modified) {
        return Note.of(file, NoteLocation.of(store.layout(), file).orElseThrow(), content, modified);
    }

    private Note current(Note note) {
        return store.read(NoteStore.requireOwn(note).path())
                .orElseThrow(
                        () -> new CribException(note.id() + " has just been moved or deleted. Run the command again."));
    }

    private Path archivePath(Scope scope, String name, Shelf shelf) {
        // Two versions within a millisecond must not share a path.
        for (Instant time = now; ; time = time.plusMillis(1)) {
            Path path = store.archiveFolder(scope, shelf).resolve(Dates.fileStamp(time), name);
            if (!Files.exists(path)) return path;
        }
    }
}
