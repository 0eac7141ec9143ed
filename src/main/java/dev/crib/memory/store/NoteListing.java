package dev.crib.memory.store;

import static java.util.function.Predicate.not;

import dev.crib.agent.SessionId;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A note for scripts. */
public record NoteListing(
        String id,
        Kind kind,
        String title,
        Path path,
        Scope scope,
        Shelf shelf,
        String topic,
        String branch,
        String status,
        Origin origin,
        Instant created,
        Instant updated,
        Source source) {
    public record Source(Optional<SessionId> session, Optional<String> uuid, List<String> records) {}

    static NoteListing of(Note note) {
        Provenance from = note.provenance();
        var source = new Source(
                from.session(),
                Optional.of(from.record()).filter(not(String::isEmpty)),
                from.quotes().stream().map(Quote::record).toList());
        return new NoteListing(
                note.id().value(),
                note.kind(),
                note.title(),
                note.path(),
                note.scope(),
                note.shelf(),
                note.topic(),
                note.branch(),
                note.status(),
                from.origin(),
                note.created(),
                note.updated(),
                source);
    }
}
