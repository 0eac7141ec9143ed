package dev.crib.feature.notes;

import static java.util.stream.Collectors.joining;

import dev.crib.agent.SessionId;
import dev.crib.base.git.Checkout;
import dev.crib.base.system.Io;
import dev.crib.base.text.Ids;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Workplace;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where each branch stood when the last two sessions on it were last heard from. */
public record Visits(NoteStore store) {
    /** {@code commit} is "" if it is unknown. */
    record Visit(String session, String commit, Instant time) {}

    public void record(LiveSession session) {
        Workplace place = session.place();
        String id = session.id().value();
        String head = place.checkout().map(Checkout::head).orElse("");
        if (head.isEmpty()) return;
        Path file = file(place, place.branch());
        List<Visit> known = read(file);
        Visit last = known.isEmpty() ? null : known.getFirst();
        if (last != null && last.session().equals(id) && last.commit().equals(head)) return;
        Stream<Visit> others = known.stream().filter(visit -> !visit.session().equals(id));
        String text = Stream.concat(Stream.of(new Visit(id, head, store.now())), others.limit(1))
                .map(visit -> visit.session() + " " + visit.commit() + " "
                        + visit.time().toEpochMilli() + "\n")
                .collect(joining());
        store.disk().scratch().write(file, text);
    }

    Optional<Visit> last(Workplace place, String branch, Optional<SessionId> otherThan) {
        return read(file(place, branch)).stream()
                .filter(visit -> !otherThan.equals(Optional.of(new SessionId(visit.session()))))
                .findFirst();
    }

    private static List<Visit> read(Path file) {
        return Io.text(file)
                .lines()
                .map(line -> line.split(" ", 3))
                .filter(parts -> parts.length == 3 && parts[2].matches("\\d{1,15}"))
                .map(parts -> new Visit(parts[0], parts[1], Instant.ofEpochMilli(Long.parseLong(parts[2]))))
                .toList();
    }

    private Path file(Workplace place, String branch) {
        return store.layout().local("visits").resolve(Ids.hash(place.project() + " " + branch));
    }
}
