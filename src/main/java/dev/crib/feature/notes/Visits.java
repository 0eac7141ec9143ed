package dev.crib.feature.notes;

import static java.util.stream.Collectors.joining;

import dev.crib.base.git.Checkout;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Ids;
import dev.crib.memory.store.Workplace;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where each branch stood when the last two sessions on it were last heard from. */
public record Visits(Layout layout) {
    /** {@code commit} is "" if it is unknown. */
    public record Visit(String session, String commit, Instant time) {}

    public void record(Workplace site, String session) {
        var now = new Visit(session, site.checkout().map(Checkout::head).orElse(""), Instant.now());
        List<Visit> known = read(site);
        if (now.commit().isEmpty()
                || (!known.isEmpty()
                        && known.getFirst().session().equals(session)
                        && known.getFirst().commit().equals(now.commit()))) return;
        Disk.SCRATCH.write(
                file(site),
                Stream.concat(
                                Stream.of(now),
                                known.stream().filter(visit -> !visit.session().equals(session)))
                        .limit(2)
                        .map(visit -> visit.session() + " " + visit.commit() + " "
                                + visit.time().toEpochMilli() + "\n")
                        .collect(joining()));
    }

    Optional<Visit> last(Workplace site, String otherThan) {
        return read(site).stream()
                .filter(visit -> !visit.session().equals(otherThan))
                .findFirst();
    }

    private List<Visit> read(Workplace site) {
        return Io.text(file(site))
                .lines()
                .map(line -> line.split(" ", 3))
                .filter(parts -> parts.length == 3 && parts[2].matches("\\d{1,15}"))
                .map(parts -> new Visit(parts[0], parts[1], Instant.ofEpochMilli(Long.parseLong(parts[2]))))
                .toList();
    }

    private Path file(Workplace site) {
        return layout.local("visits").resolve(Ids.hash(site.project() + " " + site.branch()));
    }
}
