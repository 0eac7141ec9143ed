package dev.crib.entry.service;

import dev.crib.app.Crib;
import dev.crib.app.Subscribers;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Log;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Which folders are watched, and what an event in each of them concerns. */
final class Watches {
    private final Layout layout;
    private final Path agentFolder;
    private final Subscribers subscribers;
    private final Watcher watcher;
    private final Consumer<List<Path>> onForeignChange;

    /** The checkouts that sessions have started in, by the folders in which git notes that a branch has moved. */
    private final Map<Path, Workplace> checkouts = new ConcurrentHashMap<>();

    private volatile Map<Path, Scope> foreign = Map.of();

    /** {@code onForeignChange} is given the agent's memory folders whenever the set of them changes. */
    Watches(Crib crib, Watcher watcher, Consumer<List<Path>> onForeignChange) {
        this.layout = crib.layout();
        this.agentFolder = crib.installation().agentFolder();
        this.subscribers = crib.subscribers();
        this.watcher = watcher;
        this.onForeignChange = onForeignChange;
    }

    void addStore() {
        Disk.createFolder(layout.memory());
        watcher.watch(layout.root());
        watcher.watch(layout.state(""));
        watcher.watchTree(layout.memory());
    }

    /** The agent's memory folders, and the folders above them, since most do not exist yet. */
    synchronized void addAgentMemory() {
        Map<Path, Scope> now = subscribers.agentMemory();
        if (now.equals(foreign)) return;
        var changed = new LinkedHashSet<>(now.keySet());
        changed.addAll(foreign.keySet());
        foreign = now;

        for (Path folder : now.keySet()) {
            for (Path above = Io.parent(folder); above.startsWith(agentFolder); above = Io.parent(above))
                watcher.watch(above);
            watcher.watchTree(folder);
        }
        onForeignChange.accept(changed.stream().filter(Files::isDirectory).toList());
    }

    /** Says whether the checkout is newly watched. */
    boolean addCheckout(Workplace place) {
        if (checkouts.containsValue(place)) return false;
        place.checkout().ifPresent(checkout -> {
            Path refs = checkout.commonFolder().resolve("logs/refs");
            for (Path folder : List.of(
                    checkout.gitFolder().resolve("logs"), refs.resolve("heads"), refs.resolve("remotes/origin"))) {
                checkouts.put(folder, place);
                watcher.watch(folder);
            }
        });
        return true;
    }

    List<Workplace> checkouts() {
        return checkouts.values().stream().distinct().toList();
    }

    /** The project whose branch has moved, if that is what the event means. */
    Optional<Scope> movedBy(Path event) {
        return Optional.ofNullable(checkouts.get(Io.parent(event))).map(Workplace::project);
    }

    /** Keeps up with folders that come and go, and says whether notes may have changed at the path. */
    boolean follow(Path event) {
        boolean transcript = Io.name(event).endsWith(".jsonl") && !event.startsWith(layout.memory());
        try {
            return !Io.name(event).startsWith(".") && !transcript && holdsNotes(event);
        } catch (RuntimeException e) {
            new Log(layout).failure("watch", e);
            return false;
        }
    }

    private boolean holdsNotes(Path event) {
        boolean holdsNotes =
                event.startsWith(layout.memory()) || foreign.keySet().stream().anyMatch(event::startsWith);
        if (!Files.exists(event)) watcher.drop(event);
        if (holdsNotes) {
            watcher.watchTree(event);
        } else if (!event.startsWith(layout.state("")) && Files.isDirectory(event)) {
            foreign = Map.of();
            addAgentMemory();
        }
        return holdsNotes;
    }
}
