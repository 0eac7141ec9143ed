package dev.crib.memory.search;

import dev.crib.agent.AgentFiles;
import dev.crib.base.system.Cached;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.KnownCheckouts;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The folders that hold notes: the store, and the agent's own memory for each known checkout. */
public final class Sources {
    private final Layout layout;
    private final Cached<Map<Path, Scope>> foreign;

    public Sources(Layout layout, AgentFiles agent, KnownCheckouts checkouts, Projects projects) {
        this.layout = layout;
        this.foreign = new Cached<>(() -> checkouts.fingerprint() + Io.fingerprint(layout.projects()), () -> {
            var owners = new HashMap<Path, Scope>();
            // Where two projects share a folder its notes could be either's, so neither gets them.
            for (KnownCheckouts.Sighting seen : checkouts.all()) {
                Scope project = projects.current(seen.project());
                owners.merge(agent.memoryOf(seen.main()), project, (a, b) -> a.equals(b) ? a : Scope.GLOBAL);
            }
            owners.values().removeIf(project -> project.isGlobal() || !projects.exists(project));
            return owners;
        });
    }

    /** The agent's memory folders, each with its project. */
    public Map<Path, Scope> foreign() {
        return foreign.get();
    }

    /** Empty for a file that is not a note. */
    public Optional<NoteLocation> place(Path file) {
        if (file.startsWith(layout.memory())) return NoteLocation.of(layout, file);
        if (!NoteLocation.isMarkdown(file)) return Optional.empty();
        for (Map.Entry<Path, Scope> folder : foreign().entrySet()) {
            if (!file.startsWith(folder.getKey())) continue;
            String name = folder.getKey().relativize(file).toString();
            return Optional.of(new NoteLocation(folder.getValue(), Shelf.LIVE, name, true));
        }
        return Optional.empty();
    }

    /** The fingerprint of each note at or below a path. */
    Map<Path, Long> scan(Path root) {
        Stream<Path> roots = root.getParent() != null
                ? Stream.of(root)
                : Stream.concat(Stream.of(layout.memory()), foreign().keySet().stream());
        var found = new HashMap<Path, Long>();
        roots.flatMap(folder -> Io.files(folder).stream())
                .forEach(file -> place(file).ifPresent(place -> found.put(file, fingerprint(file, place))));
        return found;
    }

    private long fingerprint(Path file, NoteLocation place) {
        boolean session = !place.foreign() && place.name().startsWith(Kind.SESSION.folder() + "/");
        long conversation = session
                ? Io.fingerprint(Conversation.file(place.scope().folder(layout), new NoteId(Io.stem(file))))
                : 0;
        return Io.fingerprint(file) * 31 + conversation + place.scope().id().hashCode();
    }
}
