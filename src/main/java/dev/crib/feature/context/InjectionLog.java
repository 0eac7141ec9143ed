package dev.crib.feature.context;

import static java.util.stream.Collectors.joining;

import dev.crib.agent.Injection;
import dev.crib.agent.SessionId;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Purged;
import dev.crib.memory.store.Scope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A record of what an agent was told, why, and at what cost. The last two files of 2 MB are kept. */
public record InjectionLog(NoteStore store) {
    private static final long LIMIT = 2 << 20;

    /** One hook's context. {@code items} are its subjects, each with its reason. */
    public record Entry(
            Instant time, Scope project, SessionId session, String event, int tokens, Map<String, String> items) {}

    static {
        Json.prepare(Entry.class);
    }

    public void add(LiveSession session, String event, Message message) {
        Path file = files().getLast();
        if (Io.size(file) > LIMIT) Io.run(() -> Files.move(file, files().getFirst(), StandardCopyOption.ATOMIC_MOVE));
        var items = new LinkedHashMap<String, String>();
        message.items().forEach(item -> items.put(item.subject(), item.why()));
        int tokens = Text.tokens(Injection.wrap(message.text()));
        var entry = new Entry(store.now(), session.place().project(), session.id(), event, tokens, items);
        store.disk().scratch().appendLine(file, Json.write(entry));
    }

    /** Oldest first. */
    public List<Entry> all() {
        return files().stream().flatMap(InjectionLog::read).toList();
    }

    /** Their reasons quote words. */
    public void forget(Purged purged) {
        var subjects = new HashSet<String>();
        for (NoteId id : purged.notes())
            Collections.addAll(
                    subjects, id.value(), Message.Item.hint(id, "", "").subject());
        for (Path file : files()) {
            if (Io.size(file) == 0) continue;
            String kept = read(file)
                    .filter(entry -> !purged.includes(entry.project()))
                    .filter(entry ->
                            Collections.disjoint(subjects, entry.items().keySet()))
                    .map(entry -> Json.write(entry) + "\n")
                    .collect(joining());
            store.disk().scratch().write(file, kept);
        }
    }

    private static Stream<Entry> read(Path file) {
        return Io.text(file).lines().flatMap(line -> Json.read(line, Entry.class).stream());
    }

    private List<Path> files() {
        return List.of(
                store.layout().local("injections.1.jsonl"), store.layout().local("injections.jsonl"));
    }
}
