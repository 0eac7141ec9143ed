package dev.crib.feature.sync;

import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.CribException;
import dev.crib.memory.store.NoteStore;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * This machine's link to a remote, and how syncing has been going.
 *
 * @param lastError "" if the last attempt succeeded
 * @param held incoming changes that wait for the person, each with the version that they would accept
 * @param heldBack what the last sync left out, each with the reason
 * @param folders for each project, the agent's memory folder that was synced
 */
public record RemoteConfig(
        String url,
        String machine,
        boolean paused,
        Optional<Instant> lastSuccess,
        int failures,
        String lastError,
        Map<String, String> held,
        Map<String, String> heldBack,
        Map<String, String> folders) {
    private static final RemoteConfig NONE =
            new RemoteConfig("", "", false, Optional.empty(), 0, "", Map.of(), Map.of(), Map.of());
    private static final int FAILURES_WORTH_TELLING = 3;

    public static RemoteConfig read(Layout layout) {
        return Io.json(layout.local("sync.json"), RemoteConfig.class).orElse(NONE);
    }

    void save(NoteStore store) {
        store.disk().writeJson(store.layout().local("sync.json"), this);
    }

    public boolean exists() {
        return !url.isEmpty();
    }

    public boolean keepsFailing() {
        return failures >= FAILURES_WORTH_TELLING;
    }

    RemoteConfig required() {
        if (exists()) return this;
        throw new CribException(
                "No remote is set. `crib sync init URL` connects one, and `crib recover URL` sets up a new machine.");
    }

    RemoteConfig connected(String address, String name) {
        return new RemoteConfig(address, name, paused, lastSuccess, 0, "", held, heldBack, folders);
    }

    RemoteConfig pausing(boolean pause) {
        return new RemoteConfig(url, machine, pause, lastSuccess, failures, lastError, held, heldBack, folders);
    }

    RemoteConfig withFolders(Map<String, String> synced) {
        return new RemoteConfig(url, machine, paused, lastSuccess, failures, lastError, held, heldBack, synced);
    }

    RemoteConfig succeeded(Instant time, Map<String, String> waiting, Map<String, String> leftOut) {
        return new RemoteConfig(url, machine, paused, Optional.of(time), 0, "", waiting, leftOut, folders);
    }

    RemoteConfig failed(String cause) {
        return new RemoteConfig(url, machine, paused, lastSuccess, failures + 1, cause, held, heldBack, folders);
    }
}
