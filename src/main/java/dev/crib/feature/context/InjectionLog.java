package dev.crib.feature.context;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.agent.Injection;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.store.LiveSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A record of what Claude was told, why, and at what cost. The last two files of 2 MB are kept. */
public final class InjectionLog {
    private static final long LIMIT = 2 << 20;

    /** One hook's context. */
    public record Entry(
            Instant time, String project, String session, String event, int tokens, Map<String, String> items) {
        public ObjectNode toJson() {
            ObjectNode json = Json.object()
                    .put("time", Dates.stamp(time))
                    .put("project", project)
                    .put("session", session)
                    .put("event", event)
                    .put("tokens", tokens);
            items.forEach(json.putObject("items")::put);
            return json;
        }
    }

    private final Path file;
    private final Path previous;

    public InjectionLog(Layout layout) {
        this.file = layout.local("injections.jsonl");
        this.previous = layout.local("injections.1.jsonl");
    }

    public void add(LiveSession window, String event, Message message) {
        if (Io.size(file) > LIMIT) Io.run(() -> Files.move(file, previous, StandardCopyOption.ATOMIC_MOVE));
        var items = new LinkedHashMap<String, String>();
        message.items().forEach(item -> items.put(item.id(), item.why()));
        Disk.SCRATCH.appendLine(
                file,
                new Entry(
                                Instant.now(),
                                window.site().project(),
                                window.session(),
                                event,
                                Text.tokens(Injection.wrap(message.text())),
                                items)
                        .toJson()
                        .toString());
    }

    /** Oldest first. */
    public List<Entry> all() {
        return Stream.of(previous, file)
                .flatMap(part -> Io.text(part).lines())
                .map(Json::lenient)
                .filter(line -> line.has("items"))
                .map(line -> {
                    var items = new LinkedHashMap<String, String>();
                    line.path("items").forEachEntry((id, why) -> items.put(id, why.asText()));
                    return new Entry(
                            Dates.parse(Json.text(line, "time")).orElse(Instant.EPOCH),
                            Json.text(line, "project"),
                            Json.text(line, "session"),
                            Json.text(line, "event"),
                            line.path("tokens").asInt(),
                            items);
                })
                .toList();
    }

    /** Drops the entries that name any of these ids, since their reasons quote words. */
    public void scrub(Collection<String> ids) {
        for (Path part : List.of(previous, file)) {
            if (Io.size(part) == 0) continue;
            Disk.SCRATCH.write(
                    part,
                    Io.text(part)
                            .lines()
                            .filter(line -> ids.stream().noneMatch(id -> line.contains('"' + id + '"')))
                            .map(line -> line + "\n")
                            .collect(joining()));
        }
    }
}
