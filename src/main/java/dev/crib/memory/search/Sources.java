package dev.crib.memory.search;

import dev.crib.agent.claude.ClaudeFiles;
import dev.crib.base.system.Cached;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.KnownCheckouts;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Shelf;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The folders that hold notes: the store, and Claude Code's own memory for each known checkout. */
public final class Sources {
    private final Layout layout;
    private final Cached<Map<Path, String>> foreign;

    public Sources(Layout layout, ClaudeFiles claude, KnownCheckouts sightings, Projects projects) {
        this.layout = layout;
        this.foreign = new Cached<>(() -> sightings.fingerprint() + Io.fingerprint(layout.projects()), () -> {
            var owners = new HashMap<Path, String>();
            // Where two projects share a folder its notes could be either's, so neither gets them.
            sightings
                    .all()
                    .forEach(seen -> owners.merge(
                            claude.memoryOf(seen.main()),
                            projects.current(seen.project()),
                            (a, b) -> a.equals(b) ? a : ""));
            owners.values().removeIf(project -> project.isEmpty() || !projects.exists(project));
            return owners;
        });
    }

    public Path memory() {
        return layout.memory();
    }

    /** Claude Code's memory folders, each with its project. */
    public Map<Path, String> foreign() {
        return foreign.get();
    }

    /** Empty for a file that is not a note. */
    public Optional<NoteLocation> place(Path file) {
        if (file.startsWith(layout.memory())) return NoteLocation.of(layout, file);
        if (!NoteLocation.isMarkdown(file)) return Optional.empty();
        return foreign().entrySet().stream()
                .filter(folder -> file.startsWith(folder.getKey()))
                .map(folder -> new NoteLocation(
                        folder.getValue(),
                        Shelf.LIVE,
                        folder.getKey().relativize(file).toString(),
                        true))
                .findFirst();
    }

    /** The fingerprint of each note at or below a path. */
    Map<Path, Long> scan(Path root) {
        List<Path> roots = root.getParent() != null
                ? List.of(root)
                : Stream.concat(Stream.of(memory()), foreign().keySet().stream())
                        .toList();
        var found = new HashMap<Path, Long>();
        roots.stream()
                .flatMap(folder -> Io.files(folder).stream())
                .forEach(file -> place(file).ifPresent(place -> found.put(file, fingerprint(file, place))));
        return found;
    }

    private long fingerprint(Path file, NoteLocation place) {
        boolean session = !place.foreign() && place.name().startsWith(Kind.SESSION.folder() + "/");
        long conversation = session
                ? Io.fingerprint(Conversation.file(NoteLocation.folder(layout, place.scope()), Io.stem(file)))
                : 0;
        return Io.fingerprint(file) * 31 + conversation + place.scope().hashCode();
    }
}
