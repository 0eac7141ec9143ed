package dev.crib.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.crib.base.system.Cached;
import dev.crib.base.system.Io;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What has happened to notes since they were written: one append-only file a machine, so machines never conflict. */
public final class Feedback {
    /** What an event says of a note. */
    public enum Signal {
        REINFORCED,
        WEAKENED,
        USED,
        /** A lesson's failure occurred. */
        SEEN,
        /** A rule was not followed. */
        MISSED
    }

    /** Events with one id count once, however often they are recorded. */
    public record Event(String id, NoteId note, Signal signal, Instant time) {}

    static {
        Json.prepare(Event.class);
    }

    private final Path folder;
    private final Cached<Confidence> confidence;

    public Feedback(NoteStore store) {

        this.folder = store.layout().memory().resolve("feedback");
        this.confidence = new Cached<>(
                () -> Io.list(folder).stream().mapToLong(Io::fingerprint).sum(),
                () -> new Confidence(read(), store::now));
    }

    public void record(Transaction tx, NoteId note, Signal signal) {
        record(tx, List.of(new Event(Ids.random(), note, signal, tx.now())));
    }

    public void record(Transaction tx, List<Event> events) {
        String lines = unrecorded(events).stream()
                .map(event -> Json.write(event) + "\n")
                .collect(joining());
        if (lines.isEmpty()) return;
        Path file = folder.resolve(tx.machine() + ".jsonl");
        long size = Io.size(file);
        // A crash can leave half a line, which must not swallow the next one.
        tx.append(file, size, size == 0 || Io.slice(file, size - 1, 1)[0] == '\n' ? lines : "\n" + lines);
    }

    /** Takes back events that this machine has recorded. */
    public void retract(Transaction tx, Set<String> ids) {
        Path file = folder.resolve(tx.machine() + ".jsonl");
        if (ids.isEmpty() || !Files.exists(file)) return;
        String kept = Io.text(file)
                .lines()
                .filter(line -> Json.read(line, Event.class)
                        .filter(event -> ids.contains(event.id))
                        .isEmpty())
                .map(line -> line + "\n")
                .collect(joining());
        tx.writeFile(file, kept.getBytes(UTF_8));
    }

    public List<Event> unrecorded(List<Event> events) {
        Confidence known = confidence();
        return events.stream()
                .filter(event -> known.eventsOf(event.note).stream().noneMatch(other -> other.id.equals(event.id)))
                .toList();
    }

    public Confidence confidence() {
        return confidence.get();
    }

    private Map<NoteId, List<Event>> read() {
        var seen = new HashSet<String>();
        return Io.list(folder).stream()
                .flatMap(file -> Io.text(file).lines())
                .flatMap(line -> Json.read(line, Event.class).stream())
                .filter(event -> seen.add(event.id))
                .sorted(comparing(Event::time).thenComparing(Event::id))
                .collect(groupingBy(Event::note));
    }
}
