package dev.crib.feature.context;

import static java.util.Comparator.comparing;

import dev.crib.agent.SessionId;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.memory.store.LiveSessions;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Purged;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What waits to be told to each session: one file a subject. A hook claims a file by renaming it, so only one gets it.
 */
public record Mailboxes(NoteStore store) {
    private static final String CLAIMED = "~";
    private static final Duration CLAIM_EXPIRES = Duration.ofSeconds(30);

    /** A claimed notice, which is empty if it cannot be read. */
    public record Claim(Path file, Path original, Optional<Notice> notice) {
        /** Unless it was delivered, a later hook gets it again. */
        public void settle(boolean delivered) {
            if (delivered || Files.exists(original) || !file.toFile().renameTo(original.toFile()))
                Disk.SCRATCH.delete(file);
        }
    }

    Optional<Notice> peek(SessionId session, String subject) {
        return Io.json(box(session).resolve(subject), Notice.class);
    }

    public void post(SessionId session, Notice notice) {
        store.disk().scratch().writeJson(box(session).resolve(notice.subject()), notice);
    }

    void withdraw(SessionId session, String subject) {
        store.disk().scratch().delete(box(session).resolve(subject));
    }

    public void forget(Purged purged) {
        Io.files(folder()).stream()
                .filter(file -> purged.notes().contains(new NoteId(Io.name(file).split(CLAIMED, 2)[0])))
                .forEach(store.disk().scratch()::delete);
    }

    /** Oldest first. */
    List<Claim> claim(SessionId session) {
        var claims = new ArrayList<Claim>();
        long now = store.now().toEpochMilli();
        for (Path file : Io.list(box(session))) {
            String[] name = Io.name(file).split(CLAIMED, 2);
            boolean taken = name.length == 2
                    && name[1].matches("\\d{1,18}")
                    && Math.abs(now - Long.parseLong(name[1])) < CLAIM_EXPIRES.toMillis();
            Path claimed = file.resolveSibling(name[0] + CLAIMED + now);
            if (!taken && file.toFile().renameTo(claimed.toFile()))
                claims.add(new Claim(claimed, file.resolveSibling(name[0]), Io.json(claimed, Notice.class)));
        }
        claims.sort(comparing(claim -> Io.modified(claim.file())));
        return claims;
    }

    /** Drops those of sessions that are over. */
    public void sweep(LiveSessions live) {
        Io.list(folder()).stream()
                .filter(box -> live.get(new SessionId(Io.name(box))).isEmpty())
                .forEach(store.disk().scratch()::delete);
    }

    private Path box(SessionId session) {
        return folder().resolve(session.value());
    }

    private Path folder() {
        return store.layout().state("mail");
    }
}
