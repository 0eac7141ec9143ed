package dev.crib.feature.capture;

import dev.crib.agent.SessionId;
import dev.crib.base.system.Io;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Scope;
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
        this.tombstones = store.tombstones();
    }

    /** Of a long conversation, its opening and its end. */
    public Conversation conversationOf(LiveSession session) {
        return Conversation.readEnds(conversation(session.place().project(), session.id()));
    }

    Path conversation(Scope project, SessionId session) {
        return Conversation.file(store.folder(project), NoteId.of(session));
    }

    /** The project that the session was first recorded in. */
    Optional<Scope> projectOf(SessionId session) {
        return projects.ids().stream()
                .filter(project -> conversation(project, session).toFile().exists())
                .findFirst();
    }

    boolean isPurged(SessionId session) {
        return tombstones.holds(NoteId.of(session));
    }

    /** Nothing said before this is kept, because the project was purged then. */
    Instant purgedUntil(Scope project) {
        return tombstones.purged(Tombstones.of(project)).orElse(Instant.MIN);
    }

    boolean isForgotten(Scope project, SessionId session) {
        String name = Kind.SESSION.folder() + "/" + NoteId.of(session) + ".md";
        return Io.list(store.archiveFolder(project, Shelf.FORGOTTEN)).stream()
                .anyMatch(time -> time.resolve(name).toFile().exists());
    }

    /** A test for the records that other sessions hold. Only a conversation written since a record can hold it. */
    Predicate<String> heldElsewhere(Scope project, Instant since) {
        var held = new ArrayList<Set<String>>(List.of(tombstones.records()));
        for (Path file : Conversation.files(store.folder(project))) {
            if (Io.modified(file).isBefore(since.minus(Duration.ofDays(1)))) continue;
            long size = Io.size(file);
            Known known = records.compute(
                    file,
                    (_, old) -> old != null && old.size() == size ? old : new Known(size, Conversation.records(file)));
            held.add(known.records());
        }
        return record -> held.stream().anyMatch(set -> set.contains(record));
    }

    void dropCache() {
        records.clear();
    }
}
