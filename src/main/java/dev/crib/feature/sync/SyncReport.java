package dev.crib.feature.sync;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a sync did, or would do, by each file's path in the remote. */
public final class SyncReport {
    public final Set<String> sent = new TreeSet<>();
    public final Set<String> received = new TreeSet<>();
    /** Each with the id of the note that holds this machine's version. */
    public final Map<String, String> conflicts = new TreeMap<>();
    /** Incoming, and waiting for the person, each with its version. */
    public final Map<String, String> held = new TreeMap<>();
    /** Staying on this machine or unwritten here, each with the reason. */
    public final Map<String, String> heldBack = new TreeMap<>();
    /** Projects whose Claude Code memory waits until they are cloned here. */
    public final Set<String> waiting = new TreeSet<>();

    public int commitsBehind;

    /** What the person should hear of, once. */
    public List<String> news() {
        var news = new ArrayList<String>();
        conflicts.forEach((name, note) -> news.add("Two machines changed " + name
                + " differently. Both versions are kept: see `crib show " + note + "`."));
        if (changedClaudeMd()) news.add("Your CLAUDE.md was changed on another machine, and is updated here.");
        return news;
    }

    public boolean changedClaudeMd() {
        return received.contains(SyncScope.CLAUDE_MD);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object().put("commitsBehind", commitsBehind);
        json.setAll(Map.of(
                "sent",
                Json.array(sent),
                "received",
                Json.array(received),
                "held",
                Json.array(held.keySet()),
                "waiting",
                Json.array(waiting)));
        conflicts.forEach(json.putObject("conflicts")::put);
        heldBack.forEach(json.putObject("heldBack")::put);
        return json;
    }
}
