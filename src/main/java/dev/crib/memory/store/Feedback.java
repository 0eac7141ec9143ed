package dev.crib.memory.store;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.crib.base.system.Cached;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
    public record Event(String id, String note, Signal signal, Instant time) {}

    private final NoteStore store;
    private final Path folder;
    private final Cached<Confidence> confidence;

    public Feedback(NoteStore store) {
        this.store = store;
        this.folder = store.layout().memory().resolve("feedback");
        this.confidence = new Cached<>(
                () -> Io.list(folder).stream().mapToLong(Io::fingerprint).sum(), () -> new Confidence(read()));
    }

    public void record(String note, Signal signal) {
        record(List.of(new Event(Ids.random(), note, signal, Instant.now())));
    }

    public void record(List<Event> events) {
        if (events.isEmpty()) return;
        Map<String, List<Event>> known = confidence().events();
        String lines = events.stream()
                .filter(event -> known.getOrDefault(event.note(), List.of()).stream()
                        .noneMatch(other -> other.id().equals(event.id())))
                .map(event -> Json.object()
                        .put("id", event.id())
                        .put("note", event.note())
                        .put("signal", Text.lower(event.signal().name()))
                        .put("time", Dates.stamp(event.time()))
                        .toString())
                .collect(joining("\n"));
        if (lines.isEmpty()) return;
        Path file = folder.resolve(Machine.id(store) + ".jsonl");
        // A crash can leave half a line, which must not swallow the next one.
        store.change(() -> store.disk()
                .appendLine(
                        file,
                        Io.size(file) == 0 || Arrays.equals(Io.slice(file, Io.size(file) - 1, 1), new byte[] {'\n'})
                                ? lines
                                : "\n" + lines));
        store.touched(file);
    }

    public Confidence confidence() {
        return confidence.get();
    }

    private Map<String, List<Event>> read() {
        var events = new HashMap<String, Event>();
        Io.list(folder).stream()
                .flatMap(file -> Io.text(file).lines())
                .map(Json::lenient)
                .forEach(line -> Arrays.stream(Signal.values())
                        .filter(signal -> signal.name().equalsIgnoreCase(Json.text(line, "signal")))
                        .forEach(signal -> Dates.parse(Json.text(line, "time"))
                                .ifPresent(time -> events.putIfAbsent(
                                        Json.text(line, "id"),
                                        new Event(Json.text(line, "id"), Json.text(line, "note"), signal, time)))));
        return events.values().stream()
                .sorted(comparing(Event::time).thenComparing(Event::id))
                .collect(groupingBy(Event::note));
    }
}
