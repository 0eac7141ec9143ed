package dev.crib.feature.capture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.agent.Step;
import dev.crib.agent.claude.ClaudeFiles;
import dev.crib.base.system.Cached;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Projects;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The times when capture was off, for all projects or for one. Each is kept both as a span of time, which also covers
 * forks, and as the bytes that each transcript grew by, which holds when a clock is wrong.
 */
public final class Pauses {
    private static final String EVERYWHERE = "";

    private final NoteStore store;
    private final ClaudeFiles claude;
    private final Projects projects;
    private final Path file;
    private final Cached<List<ObjectNode>> gaps;

    public Pauses(NoteStore store, ClaudeFiles claude, Projects projects) {
        this.store = store;
        this.claude = claude;
        this.projects = projects;
        this.file = store.layout().local("pauses.json");
        this.gaps = Cached.of(file, this::read);
    }

    public boolean isPaused() {
        return isExcluded(EVERYWHERE);
    }

    public boolean isRecording(String project) {
        return !isPaused() && !isExcluded(project);
    }

    public boolean isExcluded(String project) {
        return gaps.get().stream().anyMatch(gap -> !gap.has("to") && concerns(gap, project));
    }

    /** Says whether anything changed. */
    public boolean setPaused(boolean paused) {
        return setExcluded(EVERYWHERE, paused);
    }

    public boolean setExcluded(String project, boolean excluded) {
        return store.locked(() -> {
            if (isExcluded(project) == excluded) return false;
            var all = new ArrayList<>(read());
            if (excluded)
                all.add(Json.object()
                        .put("project", project)
                        .put("from", System.currentTimeMillis())
                        .set("sizes", sizes()));
            else
                all.stream()
                        .filter(gap -> !gap.has("to") && concerns(gap, project))
                        .forEach(this::close);
            store.disk().write(file, Json.object().set("gaps", Json.arrayOf(all.stream())) + "\n");
            return true;
        });
    }

    /** Tells which of a session's steps may be kept. */
    Predicate<Step.Stamp> allowed(String project, String session) {
        List<ObjectNode> relevant = gaps.get().stream()
                .filter(gap -> concerns(gap, project) || concerns(gap, EVERYWHERE))
                .toList();
        return stamp -> relevant.stream().noneMatch(gap -> covers(gap, session, stamp));
    }

    private static boolean covers(ObjectNode gap, String session, Step.Stamp stamp) {
        long time = stamp.time().toEpochMilli();
        if (time >= gap.path("from").asLong() && time < gap.path("to").asLong(Long.MAX_VALUE)) return true;
        long end = gap.has("to") ? gap.path("ends").path(session).asLong() : Long.MAX_VALUE;
        return stamp.offset() >= gap.path("sizes").path(session).asLong() && stamp.offset() < end;
    }

    private boolean concerns(ObjectNode gap, String project) {
        String own = Json.text(gap, "project");
        return own.equals(project)
                || (!own.isEmpty()
                        && !project.isEmpty()
                        && projects.current(own).equals(project));
    }

    /** Keeps only the transcripts that grew. */
    private void close(ObjectNode gap) {
        ObjectNode ends = gap.put("to", System.currentTimeMillis()).putObject("ends");
        sizes().forEachEntry((session, size) -> {
            if (size.asLong() != gap.path("sizes").path(session).asLong()) ends.set(session, size);
        });
        gap.withObjectProperty("sizes")
                .retain(ends.propertyStream().map(Map.Entry::getKey).toList());
    }

    private ObjectNode sizes() {
        ObjectNode sizes = Json.object();
        claude.transcripts().forEach(transcript -> sizes.put(Io.stem(transcript), Io.size(transcript)));
        return sizes;
    }

    private List<ObjectNode> read() {
        JsonNode stored = Io.json(file).path("gaps");
        // Guessing here could record what the person wanted left out.
        if (Files.exists(file) && !stored.isArray())
            throw new CribException(
                    file
                            + " is damaged, so nothing is captured. Repair it, or delete it to drop all pauses and exclusions.");
        return stored.valueStream()
                .filter(JsonNode::isObject)
                .map(ObjectNode.class::cast)
                .toList();
    }
}
