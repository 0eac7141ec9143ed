package dev.crib.base.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.crib.base.text.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** The one way to change files. A preview records what it would do and touches nothing. */
public final class Disk {
    /** For files that can be rebuilt: atomic, but not flushed to the device. */
    public static final Disk SCRATCH = new Disk(false, false);

    private static final String TEMPORARY = ".crib-";
    private static final int ABANDONED_AFTER_SECONDS = 2;

    private final boolean durable;
    private final boolean preview;
    private final Set<Operation> planned = Collections.synchronizedSet(new LinkedHashSet<>());

    /** Something that a preview would have done. */
    public record Operation(String verb, Path path) {}

    private Disk(boolean durable, boolean preview) {
        this.durable = durable;
        this.preview = preview;
    }

    public static Disk durable() {
        return new Disk(true, false);
    }

    public static Disk preview() {
        return new Disk(false, true);
    }

    public boolean isPreview() {
        return preview;
    }

    /** For this disk's files that can be rebuilt. A preview neither writes nor lists those. */
    public Disk scratch() {
        return preview ? preview() : SCRATCH;
    }

    public void writeJson(Path file, Object value) {
        write(file, Json.pretty(value));
    }

    public List<Operation> planned() {
        return List.copyOf(planned);
    }

    public void write(Path file, String text) {
        write(file, text.getBytes(UTF_8));
    }

    /** Replaces the file atomically. A link stays a link, and a file keeps its mode; new ones are owner-only. */
    public void write(Path file, byte[] content) {
        apply("write", file, () -> {
            Path target = followLinks(file);
            String random = Long.toHexString(ThreadLocalRandom.current().nextLong());
            Path temporary = target.resolveSibling(TEMPORARY + random + ".tmp");
            try {
                writeAt(temporary, 0, content);
                if (Files.exists(target) && isPosix(target))
                    Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                Files.deleteIfExists(temporary);
                throw e;
            }
            flushFolderOf(target);
        });
    }

    /** Adds text after the first {@code length} bytes, dropping whatever a crash left beyond them. */
    public void appendAt(Path file, long length, String text) {
        apply("append to", file, () -> {
            writeAt(file, length, text.getBytes(UTF_8));
            if (length == 0) flushFolderOf(file);
        });
    }

    /** One write, so lines from several processes never interleave. */
    public void appendLine(Path file, String line) {
        apply("append to", file, () -> {
            try (var channel = open(file, APPEND)) {
                writeFully(channel, (line + "\n").getBytes(UTF_8));
            }
        });
    }

    public void move(Path from, Path to) {
        apply("move " + from + " to", to, () -> {
            createFolder(Io.parent(to));
            Files.move(from, to);
            flushFolderOf(to);
        });
    }

    /** Deletes a file, or a folder with all that it holds. */
    public void delete(Path path) {
        if (!Io.isTaken(path)) return;
        apply("delete", path, () -> {
            try (Stream<Path> tree = Files.walk(path)) {
                for (Path entry : tree.toList().reversed()) Files.deleteIfExists(entry);
            } catch (NoSuchFileException _) {
                // Another process deleted it first.
            }
        });
    }

    /** Deletes the unfinished writes that killed processes have left below a folder. */
    public void deleteLeftovers(Path folder) {
        Instant abandoned = Instant.now().minusSeconds(ABANDONED_AFTER_SECONDS);
        for (Path file : Io.allFiles(folder)) {
            String name = Io.name(file);
            if (name.startsWith(TEMPORARY)
                    && name.endsWith(".tmp")
                    && Io.modified(file).isBefore(abandoned)) delete(file);
        }
    }

    public static void createFolder(Path folder) {
        if (!folder.toFile().isDirectory()) Io.run(() -> Files.createDirectories(folder, mode(folder, "rwx------")));
    }

    /** Makes the file, and its folder, if need be. */
    static FileChannel open(Path file, OpenOption option) throws IOException {
        createFolder(Io.parent(file));
        return FileChannel.open(file, Set.of(CREATE, option), mode(file, "rw-------"));
    }

    private void apply(String verb, Path path, Io.Action action) {
        if (preview) planned.add(new Operation(verb, path));
        else Io.run(action);
    }

    private void writeAt(Path file, long position, byte[] content) throws IOException {
        try (var channel = open(file, WRITE)) {
            writeFully(channel.truncate(position).position(position), content);
        }
    }

    private void writeFully(FileChannel channel, byte[] content) throws IOException {
        for (var buffer = ByteBuffer.wrap(content); buffer.hasRemaining(); ) channel.write(buffer);
        if (durable) channel.force(false);
    }

    private void flushFolderOf(Path file) throws IOException {
        if (!durable || !isPosix(file)) return;
        try (var folder = FileChannel.open(Io.parent(file))) {
            folder.force(true);
        }
    }

    private static Path followLinks(Path file) throws IOException {
        Path target = file;
        for (int hops = 0; Files.isSymbolicLink(target); hops++) {
            if (hops == 40) throw new FileSystemLoopException(file.toString());
            target = Io.parent(target).toRealPath().resolve(Files.readSymbolicLink(target));
        }
        return target;
    }

    public static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static FileAttribute<?>[] mode(Path path, String permissions) {
        var mode = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
        return isPosix(path) ? new FileAttribute<?>[] {mode} : new FileAttribute<?>[0];
    }
}
