package dev.crib.feature.sync;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** This machine's link to a remote, and how syncing has been going. It is kept in {@code local/sync.json}. */
public final class RemoteConfig {
    private final Path file;
    private final ObjectNode json;

    public RemoteConfig(Layout layout) {
        this.file = layout.local("sync.json");
        this.json = Io.json(file);
    }

    public boolean exists() {
        return !url().isEmpty();
    }

    public String url() {
        return Json.text(json, "url");
    }

    public boolean isPaused() {
        return json.path("paused").asBoolean();
    }

    public Optional<Instant> lastSuccess() {
        return Dates.parse(Json.text(json, "lastSuccess"));
    }

    /** "" if the last attempt succeeded. */
    public String lastError() {
        return Json.text(json, "lastError");
    }

    public int failures() {
        return json.path("failures").asInt();
    }

    /** Each failure doubles the wait, from a minute to half an hour. */
    public boolean isBackingOff() {
        Instant failed = Dates.parse(Json.text(json, "lastFailure")).orElse(Instant.EPOCH);
        return failures() > 0
                && Duration.between(failed, Instant.now()).abs().toMinutes()
                        < Math.min(1 << Math.min(failures() - 1, 5), 30);
    }

    /** Incoming changes that wait for the person, each with the version that they would accept. */
    public Map<String, String> held() {
        return json.path("held")
                .propertyStream()
                .collect(toMap(
                        Map.Entry::getKey, entry -> entry.getValue().asText(), (first, _) -> first, TreeMap::new));
    }

    public boolean wasHeldBack(String name) {
        return json.path("heldBack").has(name);
    }

    String machine() {
        return Json.text(json, "machine");
    }

    ObjectNode json() {
        return json;
    }

    void save(Disk disk) {
        disk.write(file, Json.pretty(json));
    }
}
