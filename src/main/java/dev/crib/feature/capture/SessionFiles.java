package dev.crib.feature.capture;

import dev.crib.base.system.Io;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Tombstones;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Where a session's record and conversation are, and whether it may be recorded. */
public final class SessionFiles {
    private final NoteStore store;
    private final Projects projects;
    private final Tombstones tombstones;
    private final Map<Path, Known> records = new ConcurrentHashMap<>();

    private record Known(long size, Set<String> records) {}

    public SessionFiles(NoteStore store, Projects projects) {
        this.store = store;
        this.projects = projects;
        this.tombstones = new Tombstones(store);
    }

    /** It starts as the session's id does, which is how injections name a session. */
    public static String id(String session) {
        return Text.lower(session.substring(0, Math.min(8, session.length()))) + "-"
                + Ids.hash(session).substring(0, 4);
    }

    public Path conversation(String project, String session) {
        return Conversation.file(store.folder(project), id(session));
    }

    /** The project that the session was first recorded in. */
    Optional<String> projectOf(String session) {
        String id = id(session);
        return projects.ids().stream()
                .filter(project ->
                        Conversation.file(store.folder(project), id).toFile().exists())
                .findFirst();
    }

    boolean isPurged(String session) {
        return tombstones.purged(id(session)).isPresent();
    }

    /** Nothing said before this is kept, because the project was purged then. */
    Instant purgedUntil(String project) {
        return tombstones.purged(Tombstones.ofProject(project)).orElse(Instant.MIN);
    }

    boolean isForgotten(String project, String session) {
        String name = Kind.SESSION.folder() + "/" + id(session) + ".md";
        return Io.list(store.archiveFolder(project, Shelf.FORGOTTEN)).stream()
                .anyMatch(time -> time.resolve(name).toFile().exists());
    }

    /** A test for the records that other sessions hold. Only a conversation written since a record can hold it. */
    Predicate<String> heldElsewhere(String project, Instant since) {
        var held = new ArrayList<Set<String>>(List.of(tombstones.records()));
        for (Path file : Conversation.files(store.folder(project))) {
            if (Io.modified(file).isBefore(since.minus(Duration.ofDays(1)))) continue;
            long size = Io.size(file);
            held.add(records.compute(
                            file,
                            (_, known) -> known != null && known.size() == size
                                    ? known
                                    : new Known(size, Conversation.records(file)))
                    .records());
        }
        return record -> held.stream().anyMatch(set -> set.contains(record));
    }

    void dropCache() {
        records.clear();
    }
}
