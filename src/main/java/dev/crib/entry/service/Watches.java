package dev.crib.entry.service;

import dev.crib.app.Crib;
import dev.crib.base.system.Io;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Which folders are watched, and what an event in each of them concerns. */
final class Watches {
    private final Crib crib;
    private final Watcher watcher;
    private final Consumer<List<Path>> onForeignChange;
    /** The checkouts that sessions have started in, by the folders in which git notes that a branch has moved. */
    private final Map<Path, Workplace> checkouts = new ConcurrentHashMap<>();

    private volatile Map<Path, String> foreign = Map.of();

    /** {@code onForeignChange} is given Claude Code's memory folders whenever the set of them changes. */
    Watches(Crib crib, Watcher watcher, Consumer<List<Path>> onForeignChange) {
        this.crib = crib;
        this.watcher = watcher;
        this.onForeignChange = onForeignChange;
    }

    void addStore() {
        watcher.watch(crib.layout.root());
        watcher.watch(crib.layout.state(""));
        watcher.watchTree(crib.layout.memory());
    }

    /** Claude Code's memory folders, and the folders above them, since most do not exist yet. */
    synchronized void addForeign() {
        Map<Path, String> now = crib.sources.foreign();
        if (now.equals(foreign)) return;
        List<Path> changed = Stream.concat(now.keySet().stream(), foreign.keySet().stream())
                .distinct()
                .toList();
        foreign = now;
        watcher.watch(crib.claude.root());
        watcher.watch(crib.claude.projects());
        for (Path folder : now.keySet()) {
            watcher.watch(Io.parent(folder));
            watcher.watchTree(folder);
        }
        onForeignChange.accept(changed.stream().filter(Files::isDirectory).toList());
    }

    /** Says whether the checkout is newly watched. */
    boolean addCheckout(Workplace site) {
        if (checkouts.containsValue(site)) return false;
        site.checkout()
                .ifPresent(checkout -> Stream.of(
                                checkout.gitFolder().resolve("logs"),
                                checkout.commonFolder().resolve("logs/refs/heads"),
                                checkout.commonFolder().resolve("logs/refs/remotes/origin"))
                        .forEach(folder -> {
                            checkouts.put(folder, site);
                            watcher.watch(folder);
                        }));
        return true;
    }

    List<Workplace> checkouts() {
        return checkouts.values().stream().distinct().toList();
    }

    /** The checkout whose branch has moved, if that is what the event means. */
    Optional<Workplace> movedBy(Path event) {
        return Optional.ofNullable(checkouts.get(Io.parent(event)));
    }

    /** Keeps up with folders that come and go, and says whether notes may have changed at the path. */
    boolean follow(Path event) {
        boolean holdsNotes = event.startsWith(crib.layout.memory())
                || foreign.keySet().stream().anyMatch(event::startsWith);
        if (!Files.exists(event)) watcher.drop(event);
        if (holdsNotes) {
            watcher.watchTree(event);
        } else if (!event.startsWith(crib.layout.state("")) && Files.isDirectory(event)) {
            foreign = Map.of();
            addForeign();
        }
        return holdsNotes;
    }
}
