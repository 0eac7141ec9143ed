package dev.crib.feature.capture;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.crib.agent.Agents;
import dev.crib.agent.SessionId;
import dev.crib.agent.Step.Stamp;
import dev.crib.agent.Transcripts;
import dev.crib.base.system.Cached;
import dev.crib.base.system.Io;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Scope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The times when capture was off, for all projects or for one. Each is kept both as a span of time, which also covers
 * forks, and as the positions between which each transcript grew, which holds when a clock is wrong.
 */
public final class Pauses {
    private static final Scope EVERYWHERE = new Scope("");

    /** Times are in milliseconds. {@code sizes} and {@code ends} are by session. */
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    private record Gap(Scope project, long from, Map<String, Long> sizes, Optional<Long> to, Map<String, Long> ends) {
        boolean covers(SessionId session, Stamp stamp) {
            long time = stamp.time().toEpochMilli();
            if (time >= from && time < to.orElse(Long.MAX_VALUE)) return true;
            long end = to.isPresent() ? ends.getOrDefault(session.value(), 0L) : Long.MAX_VALUE;
            return stamp.position() >= sizes.getOrDefault(session.value(), 0L) && stamp.position() < end;
        }
    }

    private record Stored(@JsonProperty(required = true) List<Gap> gaps) {}

    private final NoteStore store;
    private final Agents agents;
    private final Projects projects;
    private final Path file;
    private final Cached<List<Gap>> gaps;

    public Pauses(NoteStore store, Agents agents, Projects projects) {
        this.store = store;
        this.agents = agents;
        this.projects = projects;
        this.file = store.layout().local("pauses.json");
        this.gaps = Cached.of(file, this::read);
    }

    public boolean isPaused() {
        return isExcluded(EVERYWHERE);
    }

    public boolean isRecording(Scope project) {
        return !isPaused() && !isExcluded(project);
    }

    public boolean isExcluded(Scope project) {
        return gaps.get().stream().anyMatch(gap -> gap.to().isEmpty() && concerns(gap, project));
    }

    /** Says whether anything changed. */
    public boolean setPaused(boolean paused) {
        return setExcluded(EVERYWHERE, paused);
    }

    public boolean setExcluded(Scope project, boolean excluded) {
        return store.transact(tx -> {
            if (isExcluded(project) == excluded) return false;
            var all = new ArrayList<>(read());
            long now = tx.now().toEpochMilli();
            if (excluded) all.add(new Gap(project, now, sizes(), Optional.empty(), Map.of()));
            else all.replaceAll(gap -> gap.to().isEmpty() && concerns(gap, project) ? closed(gap, now) : gap);
            tx.writeJson(file, new Stored(all));
            return true;
        });
    }

    /** Tells which of a session's steps may be kept. */
    Predicate<Stamp> allowed(Scope project, SessionId session) {
        List<Gap> relevant = gaps.get().stream()
                .filter(gap -> concerns(gap, project) || concerns(gap, EVERYWHERE))
                .toList();
        return stamp -> relevant.stream().noneMatch(gap -> gap.covers(session, stamp));
    }

    private boolean concerns(Gap gap, Scope project) {
        boolean named = !gap.project().equals(EVERYWHERE) && !project.equals(EVERYWHERE);
        return gap.project().equals(project)
                || (named && projects.current(gap.project()).equals(project));
    }

    /** Keeps only the transcripts that grew. */
    private Gap closed(Gap gap, long now) {
        Map<String, Long> ends = sizes();
        ends.entrySet().removeIf(end -> end.getValue().equals(gap.sizes().getOrDefault(end.getKey(), 0L)));
        var sizes = new TreeMap<>(gap.sizes());
        sizes.keySet().retainAll(ends.keySet());
        return new Gap(gap.project(), gap.from(), sizes, Optional.of(now), ends);
    }

    private Map<String, Long> sizes() {
        return agents.transcripts().stream()
                .collect(toMap(each -> each.session().value(), Transcripts.File::end, Math::max, TreeMap::new));
    }

    /** Guessing here could record what the person wanted left out. */
    private List<Gap> read() {
        String advice = "nothing is captured. Repair it, or delete it to drop all pauses and exclusions.";
        return Io.soundJson(file, Stored.class, advice).map(Stored::gaps).orElse(List.of());
    }
}
