package dev.crib.memory.store;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Locks;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The memory's files. Anyone may read them; only a {@link Transaction} changes them.
 *
 * @param disk for this machine's own files too, which are not memory
 * @param subscriber is given every change set. On a preview's disk nothing is committed, so there are none.
 */
public record NoteStore(Layout layout, Disk disk, Clock clock, Consumer<ChangeSet> subscriber) {
    private static final int FORMAT = 1;

    public Instant now() {
        return clock.instant();
    }

    public Path folder(Scope scope) {
        return scope.folder(layout);
    }

    public Tombstones tombstones() {
        return new Tombstones(layout);
    }

    /** Deletes those of these disposable files that have not been written for so many days. */
    public void dropOlderThan(int days, List<Path> files) {
        for (Path file : files)
            if (Dates.daysBetween(Io.modified(file), now()) > days)
                disk.scratch().delete(file);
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

    /**
     * Does work under the store's lock. Each write is atomic and none is undone, so work that fails is published too.
     */
    public <T> T transact(Function<Transaction, T> work) {
        checkFormat();
        var transaction = new Transaction(this);
        if (disk.isPreview()) return work.apply(transaction);
        try {
            return Locks.get(layout.local("write.lock"), () -> {
                if (!Files.exists(formatFile())) disk.write(formatFile(), FORMAT + "\n");
                return work.apply(transaction);
            });
        } finally {
            ChangeSet changes = transaction.changes();
            if (!changes.files().isEmpty()) subscriber.accept(changes);
        }
    }

    public ChangeSet change(Consumer<Transaction> work) {
        return transact(transaction -> {
            work.accept(transaction);
            return transaction.changes();
        });
    }

    /** The file as it is now, secrets included; empty if it is gone or is not a note. */
    public Optional<Note> read(Path file) {
        return NoteLocation.of(layout, file).flatMap(location -> read(file, location));
    }

    public static Optional<Note> read(Path file, NoteLocation location) {
        if (Io.size(file) > Note.MAX_BYTES) throw tooLarge(file);
        Instant modified = Io.modified(file);
        return Io.bytes(file).map(bytes -> {
            String text = Text.decode(bytes)
                    .orElseThrow(() -> new CribException(file + " is not UTF-8, so it is left out. Save it as UTF-8."));
            return Note.of(file, location, FrontMatter.parse(text), modified);
        });
    }

    public static Note requireOwn(Note note) {
        if (!note.isForeign()) return note;
        throw new CribException(
                note.id() + " is one of Claude Code's own memory files, which Crib only reads. Edit or delete "
                        + note.path() + " yourself.");
    }

    /** Holds a folder for each moment at which notes were put on the shelf. */
    public Path archiveFolder(Scope scope, Shelf shelf) {
        return folder(scope).resolve(NoteLocation.ARCHIVE, shelf.toString());
    }

    static CribException tooLarge(Path file) {
        return new CribException(
                file + " is over the limit of " + (Note.MAX_BYTES >> 20) + " MB for a note. Split it.");
    }

    private Path formatFile() {
        return layout.memory().resolve("format");
    }
}
