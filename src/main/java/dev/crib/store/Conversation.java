package dev.crib.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.disk.Io;
import dev.crib.text.Dates;
import dev.crib.text.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The condensed text of a session, as an append-only Markdown file. Each batch of entries ends in a marker with the
 * transcript position that it reached, so text after the last marker is a torn write and does not count.
 *
 * @param length how many bytes of the file count
 */
public record Conversation(List<Entry> entries, ObjectNode marker, long length) {
    private static final String MARKER_START = "<!-- crib ";
    private static final String MARKER_END = " -->";
    private static final String SEPARATOR = " · ";

    /** {@code record} is the id of the transcript record. */
    public record Entry(EntryType type, Instant time, String record, String text) {}

    public static Path fileOf(Note session) {
        Path scope = session.path();
        while (!Io.name(scope).equals(session.scope())) scope = Io.parent(scope);
        return file(scope, session.id());
    }

    public static Path file(Path scopeFolder, String id) {
        return scopeFolder.resolve(Place.CONVERSATIONS).resolve(id + ".md");
    }

    /** The session record that shares a conversation's name; any other path as it is. */
    public static Path recordOf(Path file) {
        Path folder = file.getParent();
        boolean conversation = folder != null && Io.name(folder).equals(Place.CONVERSATIONS);
        return conversation
                ? Io.parent(file).resolveSibling(Kind.SESSION.folder()).resolve(Io.name(file))
                : file;
    }

    public static List<Path> files(Path scopeFolder) {
        return Io.list(scopeFolder.resolve(Place.CONVERSATIONS));
    }

    public static Conversation read(Path file) {
        byte[] bytes = Io.bytes(file).orElse(new byte[0]);
        var entries = new ArrayList<Entry>();
        var text = new StringBuilder();
        String header = "";
        String marker = "";
        int counted = 0;
        int length = 0;
        for (int start = 0, end; start < bytes.length; start = end + 1) {
            end = start;
            while (end < bytes.length && bytes[end] != '\n') end++;
            String line = new String(bytes, start, end - start, UTF_8).stripTrailing();
            boolean isMarker = end < bytes.length && line.startsWith(MARKER_START) && line.endsWith(MARKER_END);
            if (isMarker || line.startsWith("### ")) {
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
        return new Conversation(List.copyOf(entries.subList(0, counted)), Json.lenient(marker), length);
    }

    /** Appends entries, which must be redacted already. Their text is quoted, so it cannot pass for a header. */
    public Conversation append(NoteStore store, Path file, List<Entry> added, ObjectNode newMarker) {
        var text = new StringBuilder();
        for (Entry entry : added) {
            text.append("### ")
                    .append(String.join(SEPARATOR, entry.type().label(), Dates.stamp(entry.time()), entry.record()))
                    .append('\n');
            entry.text()
                    .lines()
                    .forEach(line -> text.append(line.isEmpty() ? ">" : "> ")
                            .append(line)
                            .append('\n'));
            text.append('\n');
        }
        String batch = text.append(MARKER_START)
                .append(newMarker)
                .append(MARKER_END)
                .append('\n')
                .toString();
        store.change(() -> store.disk().appendAt(file, length, batch));
        store.touched(file);
        return new Conversation(
                Stream.concat(entries.stream(), added.stream()).toList(),
                newMarker,
                length + batch.getBytes(UTF_8).length);
    }

    public List<String> texts(EntryType type) {
        return entries.stream()
                .filter(entry -> entry.type() == type)
                .map(Entry::text)
                .toList();
    }

    public Set<String> records() {
        return entries.stream().map(Entry::record).collect(toSet());
    }

    private static Optional<Entry> entry(String header, String text) {
        String[] parts = header.split(SEPARATOR, 3);
        if (parts.length < 3 || !header.startsWith("### ")) return Optional.empty();
        try {
            EntryType type = EntryType.valueOf(parts[0].substring(4).toUpperCase(Locale.ROOT));
            return Dates.parse(parts[1]).map(time -> new Entry(type, time, parts[2], text));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }
}
