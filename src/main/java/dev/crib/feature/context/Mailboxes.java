package dev.crib.feature.context;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What waits to be told to each session: one file a subject. A hook claims a file by renaming it, so only one gets it. */
public final class Mailboxes {
    private static final String CLAIMED = "~";
    private static final Duration CLAIM_EXPIRES = Duration.ofSeconds(30);

    /** A claimed notice. Unless it is {@link #delivered}, a later hook gets it again. */
    public record Claim(Path file, Path original, ObjectNode notice) {
        public void delivered() {
            Disk.SCRATCH.delete(file);
        }

        public void release() {
            if (Files.exists(original) || !file.toFile().renameTo(original.toFile())) delivered();
        }
    }

    private final Path folder;

    public Mailboxes(Layout layout) {
        this.folder = layout.state("mail");
    }

    public ObjectNode peek(String session, String subject) {
        return Io.json(folder.resolve(session, subject));
    }

    public void post(String session, String subject, ObjectNode notice) {
        Disk.SCRATCH.write(folder.resolve(session, subject), notice.toString());
    }

    public void withdraw(String session, String subject) {
        Disk.SCRATCH.delete(folder.resolve(session, subject));
    }

    public void withdraw(String session, Set<String> subjects) {
        Io.list(folder.resolve(session)).stream()
                .filter(file -> subjects.contains(Io.name(file).split(CLAIMED, 2)[0]))
                .forEach(Disk.SCRATCH::delete);
    }

    /** Oldest first. */
    public List<Claim> claim(String session) {
        var claims = new ArrayList<Claim>();
        long now = System.currentTimeMillis();
        for (Path file : Io.list(folder.resolve(session))) {
            String[] name = Io.name(file).split(CLAIMED, 2);
            boolean taken = name.length == 2
                    && name[1].matches("\\d{1,18}")
                    && Math.abs(now - Long.parseLong(name[1])) < CLAIM_EXPIRES.toMillis();
            Path claimed = file.resolveSibling(name[0] + CLAIMED + now);
            if (!taken && file.toFile().renameTo(claimed.toFile()))
                claims.add(new Claim(claimed, file.resolveSibling(name[0]), Io.json(claimed)));
        }
        claims.sort(comparing(claim -> Io.modified(claim.file())));
        return claims;
    }

    public List<String> sessions() {
        return Io.names(folder);
    }

    public void close(String session) {
        Disk.SCRATCH.delete(folder.resolve(session));
    }
}
