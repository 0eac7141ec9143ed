package dev.crib.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * The condensed text of a session, as an append-only Markdown file. Each batch of entries ends in a marker with the
 * transcript position that it reached, so text after the last marker is a torn write and does not count.
 *
 * @param length how many bytes of the file count
 * @param whole false if only its opening and its latest entries were read
 */
public record Conversation(List<Entry> entries, Marker marker, long length, boolean whole) {
    private static final String MARKER_START = "<!-- crib ";
    private static final String MARKER_END = " -->";
    private static final String HEADER = "### ";
    private static final String SEPARATOR = " · ";

    /** A long conversation is handled in parts of about this size, so that a turn costs no more as it grows. */
    private static final int PART = 64 << 10;

    /**
     * How far the transcript has been read, and what it said of the session.
     *
     * @param unresolved where the earliest failure that may yet be mended starts
     */
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    public record Marker(String branch, boolean unattended, long offset, String check, Optional<Long> unresolved) {
        static final Marker START = new Marker("", false, 0, "", Optional.empty());
    }

    /** {@code record} is the id of the transcript record. */
    public record Entry(EntryType type, Instant time, String record, String text) {
        /** What it ran, if it ran something. */
        String command() {
            return text.lines().findFirst().orElse("");
        }
    }

    /** A stretch of a conversation that later turns leave as it is. {@code name} changes if its text does. */
    public record Part(String name, Supplier<List<Entry>> entries) {}

    public static Path fileOf(Note session) {
        Path scope = session.path();
        while (!Io.name(scope).equals(session.scope().id()) && scope.getParent() != null) scope = Io.parent(scope);
        return file(scope, session.id());
    }

    public static Path file(Path scopeFolder, NoteId id) {
        return scopeFolder.resolve(NoteLocation.CONVERSATIONS).resolve(id + ".md");
    }

    /** The session record that shares a conversation's name; any other path as it is. */
    public static Path recordOf(Path file) {
        Path folder = file.getParent();
        if (folder == null || !Io.name(folder).equals(NoteLocation.CONVERSATIONS)) return file;
        return folder.resolveSibling(Kind.SESSION.folder()).resolve(Io.name(file));
    }

    public static List<Path> files(Path scopeFolder) {
        return Io.list(scopeFolder.resolve(NoteLocation.CONVERSATIONS));
    }

    public static Conversation of(Note session) {
        return read(fileOf(session));
    }

    public static Conversation read(Path file) {
        byte[] bytes = Io.bytes(file).orElse(new byte[0]);
        return parse(bytes, 0, bytes.length, true);
    }

    /** All of a short conversation; of a long one, the opening and the end. */
    public static Conversation readEnds(Path file) {
        long size = Io.size(file);
        if (size <= 3 * PART) return read(file);
        byte[] opening = Io.slice(file, 0, PART / 2);
        byte[] end = Io.slice(file, size - 2 * PART, 2 * PART);
        Conversation latest = parse(end, nextEntry(end, 0), end.length, true);
        if (latest.length() == 0) return read(file);
        var entries = new ArrayList<>(parse(opening, 0, opening.length, false).entries);
        entries.addAll(latest.entries);
        return new Conversation(entries, latest.marker, size - 2 * PART + latest.length, false);
    }

    /** In order. Only the last one grows. */
    public static List<Part> parts(Path file) {
        byte[] bytes = Io.bytes(file).orElse(new byte[0]);
        var parts = new ArrayList<Part>();
        for (int from = 0; from < bytes.length; ) {
            int start = from;
            int end = bytes.length - from > 2 * PART ? nextEntry(bytes, from + PART) : bytes.length;
            var checksum = new CRC32();
            checksum.update(bytes, start, end - start);
            String name = start + "-" + checksum.getValue();
            parts.add(new Part(name, () -> parse(bytes, start, end, end == bytes.length).entries));
            from = end;
        }
        return parts;
    }

    /** Appends entries, which must be redacted already. Their text is quoted, so it cannot pass for a header. */
    public Conversation append(Transaction tx, Path file, List<Entry> added, Marker newMarker) {
        var text = new StringBuilder();
        for (Entry entry : added) {
            text.append(HEADER + String.join(SEPARATOR, entry.type.label(), Dates.stamp(entry.time), entry.record));
            entry.text.lines().forEach(line -> text.append(line.isEmpty() ? "\n>" : "\n> " + line));
            text.append("\n\n");
        }
        String batch = text + MARKER_START + Json.write(newMarker) + MARKER_END + "\n";
        tx.append(file, length, batch);
        List<Entry> all = Stream.concat(entries.stream(), added.stream()).toList();
        return new Conversation(all, newMarker, length + batch.getBytes(UTF_8).length, whole);
    }

    public List<String> texts(EntryType type) {
        return entries.stream()
                .filter(entry -> entry.type == type)
                .map(Entry::text)
                .toList();
    }

    /** The ids of the records in a file, which are quicker to read than its entries. */
    public static Set<String> records(Path file) {
        return Io.text(file)
                .lines()
                .filter(line -> line.startsWith(HEADER))
                .map(String::stripTrailing)
                .map(header -> header.substring(header.lastIndexOf(' ') + 1))
                .collect(toSet());
    }

    public Set<String> records() {
        return entries.stream().map(Entry::record).collect(toSet());
    }

    /** A stretch that ends the file counts only up to its last marker. */
    private static Conversation parse(byte[] bytes, int from, int to, boolean endsFile) {
        var entries = new ArrayList<Entry>();
        var text = new StringBuilder();
        String header = "";
        String marker = "";
        int counted = 0;
        int length = 0;
        for (int start = from, end; start < to; start = end + 1) {
            end = start;
            while (end < to && bytes[end] != '\n') end++;
            String line = new String(bytes, start, end - start, UTF_8).stripTrailing();
            boolean isMarker = end < to && line.startsWith(MARKER_START) && line.endsWith(MARKER_END);
            if (isMarker || line.startsWith(HEADER)) {
                entry(header, text.toString().strip()).ifPresent(entries::add);
                header = line;
                text.setLength(0);
            } else if (line.startsWith(">")) {
                text.append(line, Math.min(2, line.length()), line.length()).append('\n');
            }
            if (isMarker) {
                marker = line.substring(MARKER_START.length(), line.length() - MARKER_END.length());
                counted = entries.size();
                length = end + 1;
            }
        }
        if (!endsFile) entry(header, text.toString().strip()).ifPresent(entries::add);
        List<Entry> complete = endsFile ? List.copyOf(entries.subList(0, counted)) : entries;
        return new Conversation(complete, Json.read(marker, Marker.class).orElse(Marker.START), length, true);
    }

    /** Only a header starts a line with a hash. */
    private static int nextEntry(byte[] bytes, int from) {
        int at = from + 1;
        while (at < bytes.length && !(bytes[at] == '#' && bytes[at - 1] == '\n')) at++;
        return at;
    }

    private static Optional<Entry> entry(String header, String text) {
        String[] parts = header.split(" ", 6);
        if (parts.length < 6 || !header.startsWith(HEADER)) return Optional.empty();
        try {
            EntryType type = EntryType.valueOf(parts[1].toUpperCase(Locale.ROOT));
            return Dates.parse(parts[3]).map(time -> new Entry(type, time, parts[5], text));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }
}
