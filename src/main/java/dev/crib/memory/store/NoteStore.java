package dev.crib.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Locks;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The one write path for memory: it locks, redacts, writes atomically and archives what it removes. */
public final class NoteStore {
    private static final int FORMAT = 1;

    private final Layout layout;
    private final Disk disk;
    private final Set<Path> written = ConcurrentHashMap.newKeySet();

    public NoteStore(Layout layout, Disk disk) {
        this.layout = layout;
        this.disk = disk;
    }

    public Layout layout() {
        return layout;
    }

    public Disk disk() {
        return disk;
    }

    public Path folder(String scope) {
        return NoteLocation.folder(layout, scope);
    }

    /** The folder of a branch's overlay, or the scope's own if the branch is "". */
    public Path folder(String scope, String branch) {
        return folder(scope).resolve(NoteLocation.overlayOf(branch));
    }

    /** Refuses a store that a later release has written. */
    public void checkFormat() {
        checkFormat(Io.text(formatFile()), "The store in " + layout.memory());
    }

    public static void checkFormat(String format, String holder) {
        if (!format.isBlank() && !format.strip().equals(String.valueOf(FORMAT))) {
            throw new CribException(holder + " has format \"" + Text.line(format, 20)
                    + "\", and this Crib reads format " + FORMAT + ". Upgrade Crib.");
        }
    }

    public <T> T locked(Supplier<T> change) {
        checkFormat();
        if (disk.isPreview()) return change.get();
        return Locks.get(layout.local("write.lock"), () -> {
            if (!Files.exists(formatFile())) disk.write(formatFile(), FORMAT + "\n");
            return change.get();
        });
    }

    public void change(Runnable change) {
        locked(() -> {
            change.run();
            return true;
        });
    }

    /** The file as it is now, secrets included; empty if it is gone or is not a note. */
    public Optional<Note> read(Path file) {
        return NoteLocation.of(layout, file).flatMap(place -> read(file, place));
    }

    public static Optional<Note> read(Path file, NoteLocation place) {
        if (Io.size(file) > Note.MAX_BYTES) throw tooLarge(file);
        Instant modified = Io.modified(file);
        return Io.bytes(file).map(bytes -> Note.of(file, place, FrontMatter.parse(new String(bytes, UTF_8)), modified));
    }

    /** {@code branch} is "" unless the note belongs in its overlay. */
    public Note create(String scope, String branch, FrontMatter draft) {
        return create(scope, branch, draft, Shelf.LIVE);
    }

    public Note create(String scope, String branch, FrontMatter draft, Shelf shelf) {
        FrontMatter clean = draft.redacted();
        String slug = Text.slug(clean.text("title"));
        String name = NoteLocation.overlayOf(branch)
                + Kind.parse(clean.text("kind")).orElse(Kind.FACT).folder() + "/" + (slug.isEmpty() ? "" : slug + "-")
                + clean.text("id") + ".md";
        return put(
                shelf == Shelf.LIVE
                        ? folder(scope).resolve(name)
                        : archiveFolder(scope, shelf).resolve(Dates.fileStamp(Instant.now()), name),
                clean);
    }

    /** Writes a note at a path of the caller's choice. */
    public Note put(Path file, FrontMatter content) {
        FrontMatter clean = content.redacted();
        byte[] bytes = clean.render().getBytes(UTF_8);
        if (bytes.length > Note.MAX_BYTES) throw tooLarge(file);
        writeFile(file, bytes);
        return Note.of(file, NoteLocation.of(layout, file).orElseThrow(), clean, Instant.now());
    }

    /** Edits the file as it is now, so that a concurrent edit is not lost. */
    public Note update(Note note, UnaryOperator<FrontMatter> edit) {
        return locked(() -> {
            Note current = current(note);
            FrontMatter identified = current.content().with("id", current.id());
            if (identified.text("created").isEmpty()) identified = identified.with("created", current.created());
            FrontMatter edited = edit.apply(identified);
            // What the person typed into the file is theirs; only what arrives now is redacted.
            if (!Redactor.holdsSecret(current.content().render())) return put(note.path(), edited);
            writeFile(note.path(), edited.render().getBytes(UTF_8));
            return Note.of(note.path(), note.place(), edited.redacted(), Instant.now());
        });
    }

    /** Like {@link #update}, and the present text is kept in the archive. */
    public Note replace(Note note, UnaryOperator<FrontMatter> edit) {
        return locked(() -> {
            keepVersion(current(note));
            return update(note, edit);
        });
    }

    public void keepVersion(Note note) {
        keepVersion(note, Io.bytes(note.path()).orElseThrow());
    }

    public void keepVersion(Note note, byte[] content) {
        writeFile(archivePath(note, Shelf.REPLACED), content);
    }

    /** Whether this text of the note was archived in the last minute, which the index may not have seen yet. */
    public boolean holdsVersion(Note note) {
        String recently = Dates.fileStamp(Instant.now().minusSeconds(60));
        return Arrays.stream(Shelf.values())
                .flatMap(shelf -> Io.names(archiveFolder(note.scope(), shelf)).stream()
                        .filter(time -> time.compareTo(recently) > 0)
                        .map(archiveFolder(note.scope(), shelf)::resolve))
                .flatMap(time -> read(time.resolve(note.place().name())).stream())
                .anyMatch(version -> version.redacted().gist().equals(note.gist()));
    }

    public Note archive(Note note, Shelf shelf) {
        return locked(() -> relocate(current(note), archivePath(note, shelf)));
    }

    public void supersede(Note note, String successor) {
        change(() -> archive(update(note, content -> content.with("superseded_by", successor)), Shelf.SUPERSEDED));
    }

    /** Brings an archived note back. A live note in its place goes to the archive. */
    public Note restore(Note archived) {
        return locked(() -> {
            Path home = folder(archived.scope()).resolve(archived.place().name());
            Note returning = current(archived);
            read(home).ifPresent(occupant -> archive(occupant, Shelf.REPLACED));
            Note restored = relocate(returning, home);
            return restored.content().text("superseded_by").isEmpty()
                    ? restored
                    : update(restored, content -> content.with("superseded_by", ""));
        });
    }

    /** Moves a note to a scope, out of any branch's overlay, keeping its id. */
    public Note moveTo(Note note, String scope) {
        return locked(() -> relocate(
                update(note, content -> content),
                freeName(folder(scope)
                        .resolve(note.place()
                                .name()
                                .substring(note.place().overlay().length())))));
    }

    public static Path freeName(Path file) {
        return Files.exists(file) ? file.resolveSibling(Io.stem(file) + "-" + Ids.random() + ".md") : file;
    }

    public void writeFile(Path file, byte[] content) {
        change(() -> disk.write(file, content));
        touched(file);
    }

    public void moveFile(Path from, Path to) {
        change(() -> disk.move(from, to));
        touched(from);
        touched(to);
    }

    /** Deletes a file or folder for good. */
    public void destroy(Path path) {
        change(() -> disk.delete(path));
        touched(path);
    }

    /** A write that was cut short leaves its text in a hidden file. */
    public void deleteLeftovers() {
        change(() -> disk.deleteLeftovers(layout.root()));
    }

    /** The paths changed since the last call, for the index. */
    public Set<Path> takeWritten() {
        Set<Path> taken = Set.copyOf(written);
        written.removeAll(taken);
        return taken;
    }

    void touched(Path path) {
        if (!disk.isPreview()) written.add(path);
    }

    private Note relocate(Note note, Path target) {
        moveFile(note.path(), target);
        return Note.of(
                target,
                NoteLocation.of(layout, target).orElseThrow(),
                note.content().redacted(),
                note.updated());
    }

    public static Note requireOwn(Note note) {
        if (!note.place().foreign()) return note;
        throw new CribException(
                note.id() + " is one of Claude Code's own memory files, which Crib only reads. Edit or delete "
                        + note.path() + " yourself.");
    }

    private Note current(Note note) {
        return read(requireOwn(note).path())
                .orElseThrow(
                        () -> new CribException(note.id() + " has just been moved or deleted. Run the command again."));
    }

    private Path archivePath(Note note, Shelf shelf) {
        // Two versions within a millisecond must not share a path.
        for (Instant time = Instant.now(); ; time = time.plusMillis(1)) {
            Path path = archiveFolder(note.scope(), shelf)
                    .resolve(Dates.fileStamp(time), note.place().name());
            if (!Files.exists(path)) return path;
        }
    }

    /** Holds a folder for each moment at which notes were put on the shelf. */
    public Path archiveFolder(String scope, Shelf shelf) {
        return folder(scope).resolve(NoteLocation.ARCHIVE, shelf.toString());
    }

    private Path formatFile() {
        return layout.memory().resolve("format");
    }

    private static CribException tooLarge(Path file) {
        return new CribException(
                file + " is over the limit of " + (Note.MAX_BYTES >> 20) + " MB for a note. Split it.");
    }
}
