package dev.crib.feature.sync;

import dev.crib.base.system.Io;
import dev.crib.memory.store.NoteId;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a sync did, or would do, by each file's path in the remote. */
public final class SyncReport {
    public final Set<String> sent = new TreeSet<>();
    public final Set<String> received = new TreeSet<>();

    /** Each with the id of the note that holds this machine's version. */
    public final Map<String, NoteId> conflicts = new TreeMap<>();

    /** Incoming, and waiting for the person, each with its version. */
    public final Map<String, String> held = new TreeMap<>();

    /** Staying on this machine or unwritten here, each with the reason. */
    public final Map<String, String> heldBack = new TreeMap<>();

    /** Projects whose memory in the agent waits until they are cloned here. */
    public final Set<String> waiting = new TreeSet<>();

    /** Edited on one machine, and forgotten or superseded on another. */
    final List<NoteId> putAway = new ArrayList<>();

    public int commitsBehind;

    /** The person's instructions for the agent, if they arrived changed. */
    public Optional<Path> changedInstructions = Optional.empty();

    /** What the person should hear of, once. */
    public List<String> news() {
        var news = new ArrayList<String>();
        conflicts.forEach((name, note) -> news.add("Two machines changed " + name
                + " differently. Both versions are kept: see `crib show " + note + "`."));
        putAway.forEach(note -> news.add(note + " was edited on one machine and put away on another. `crib restore "
                + note + "` brings it back, with the edit."));
        changedInstructions.ifPresent(
                file -> news.add("Your " + Io.name(file) + " was changed on another machine, and is updated here."));
        return news;
    }

    /** The report for scripts. */
    public record Listing(
            int commitsBehind,
            Set<String> sent,
            Set<String> received,
            Set<String> held,
            Set<String> waiting,
            Map<String, NoteId> conflicts,
            Map<String, String> heldBack) {}

    public Listing listing() {
        return new Listing(commitsBehind, sent, received, held.keySet(), waiting, conflicts, heldBack);
    }
}
