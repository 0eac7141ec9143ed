package dev.crib.feature.sync;

import static java.util.stream.Collectors.joining;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The files as this machine and the remote last agreed on them: what each side's changes are measured from. */
final class SyncBase {
    final Map<String, FileVersion> files = new HashMap<>();

    /** The remote's commit then. If its history lacks this, the remote has been replaced. */
    String commit = "";

    private final Path file;
    private final Path pending;
    private final Disk disk;

    /**
     * A push that was cut short may still have arrived, so the state that it would have led to is kept beside this one.
     */
    SyncBase(Layout layout, Disk disk, Mirror mirror) {
        this.file = layout.local("sync-base");
        this.pending = layout.local("sync-base.pending");
        this.disk = disk;
        for (Path candidate : List.of(pending, file)) {
            List<String> lines = Io.text(candidate).lines().toList();
            if (lines.isEmpty() || !mirror.includes(lines.getFirst())) continue;
            commit = lines.getFirst();
            for (String line : lines.subList(1, lines.size())) {
                String[] parts = line.split(" ", 2);
                if (parts.length == 2 && parts[0].length() > 41) files.put(parts[1], FileVersion.parse(parts[0]));
            }
            if (candidate.equals(pending)) save();
            break;
        }
        disk.delete(pending);
    }

    void save() {
        disk.write(file, render(commit));
    }

    /** Keeps the files as they now are, for the case that this commit arrives. */
    void expect(String pushed) {
        disk.write(pending, render(pushed));
    }

    void confirm() {
        Io.run(() -> Files.move(pending, file, StandardCopyOption.ATOMIC_MOVE));
    }

    private String render(String commit) {
        return files.entrySet().stream()
                .map(entry -> entry.getValue() + " " + entry.getKey() + "\n")
                .collect(joining("", commit + "\n", ""));
    }
}
