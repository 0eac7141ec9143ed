package dev.crib.base.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Reading files, with I/O failures unchecked so that one handler per entrance reports them. */
public final class Io {
    /** I/O that yields a value. */
    public interface Source<T> {
        T get() throws IOException;
    }

    /** I/O that yields nothing. */
    public interface Action {
        void run() throws IOException;
    }

    private Io() {}

    public static <T> T get(Source<T> source) {
        try {
            return source.get();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void run(Action action) {
        get(() -> {
            action.run();
            return true;
        });
    }

    public static Optional<byte[]> bytes(Path file) {
        // Most hooks find no file, and asking is far cheaper than an exception.
        if (!file.toFile().isFile()) return Optional.empty();
        try {
            return Optional.of(Files.readAllBytes(file));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Shorter than asked if the file is. */
    public static byte[] slice(Path file, long from, int length) {
        return get(() -> {
            try (var in = new FileInputStream(file.toFile())) {
                return in.skip(from) == from ? in.readNBytes(length) : new byte[0];
            }
        });
    }

    /** The file as UTF-8, or "" if there is none. */
    public static String text(Path file) {
        return bytes(file).map(bytes -> new String(bytes, UTF_8)).orElse("");
    }

    /** Empty if the file is missing or damaged. */
    public static <T> Optional<T> json(Path file, Class<T> type) {
        return Json.read(text(file), type);
    }

    /** For a file that must not be guessed at. {@code advice} follows "is damaged, so". */
    public static <T> Optional<T> soundJson(Path file, Class<T> type, String advice) {
        Optional<T> value = json(file, type);
        if (value.isEmpty() && Files.exists(file)) throw new CribException(file + " is damaged, so " + advice);
        return value;
    }

    /** For a file of another program's, whose shape is not Crib's to fix. */
    public static ObjectNode tree(Path file) {
        return Json.lenient(text(file));
    }

    /** A folder's entries in name order, without hidden ones; none if it does not exist. */
    public static List<Path> list(Path folder) {
        return names(folder).stream().sorted().map(folder::resolve).toList();
    }

    public static List<String> names(Path folder) {
        String[] names = folder.toFile().list((_, name) -> !name.startsWith("."));
        return names == null ? List.of() : Arrays.asList(names);
    }

    /** Every file below {@code root} that is not hidden. Links to folders below it are not followed. */
    public static List<Path> files(Path root) {
        if (!Files.isDirectory(root)) return Files.exists(root) ? List.of(root) : List.of();
        var files = new ArrayList<Path>();
        for (Path entry : list(root)) {
            if (!entry.toFile().isDirectory()) files.add(entry);
            else if (!Files.isSymbolicLink(entry)) files.addAll(files(entry));
        }
        return files;
    }

    /** Every file and link below a folder, hidden ones too. */
    public static List<Path> allFiles(Path folder) {
        return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
                .sorted()
                .map(folder::resolve)
                .flatMap(entry -> entry.toFile().isDirectory() && !Files.isSymbolicLink(entry)
                        ? allFiles(entry).stream()
                        : Stream.of(entry))
                .toList();
    }

    /** The path itself, unless that is taken. The extension stays. */
    public static Path freeName(Path file) {
        if (!isTaken(file)) return file;
        String extension = name(file).substring(stem(file).length());
        return file.resolveSibling(stem(file) + "-" + Ids.random() + extension);
    }

    /** Whether anything is there, even a link that leads nowhere. */
    public static boolean isTaken(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    public static boolean isEmptyFolder(Path folder) {
        String[] names = folder.toFile().list();
        return names != null && names.length == 0;
    }

    public static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    /** The file's name without its extension. */
    public static String stem(Path path) {
        String name = name(path);
        return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    public static Path parent(Path path) {
        return requireNonNull(path.getParent());
    }

    /** The epoch if the file does not exist. */
    public static Instant modified(Path file) {
        return Instant.ofEpochMilli(file.toFile().lastModified());
    }

    public static long size(Path file) {
        return file.toFile().length();
    }

    /** A number that changes whenever the file does; 0 if it does not exist. */
    public static long fingerprint(Path file) {
        if (!file.toFile().exists()) return 0;
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class);
            long nanos = attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
            return (nanos * 1_000_003 + attributes.size()) * 1_000_003 + Objects.hashCode(attributes.fileKey());
        } catch (IOException _) {
            return 0;
        }
    }

    /** With links resolved as far as the path exists. */
    public static Path real(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        if (Files.exists(absolute)) return get(absolute::toRealPath);
        return real(parent(absolute)).resolve(name(absolute));
    }
}
