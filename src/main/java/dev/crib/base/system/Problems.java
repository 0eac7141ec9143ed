package dev.crib.base.system;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Background jobs that are failing now. A job's next success clears its entry. */
public final class Problems {
    private final Path folder;
    private final Log log;
    // Also kept here, because a full disk is the likeliest problem.
    private final Map<String, String> unwritten = new ConcurrentHashMap<>();

    public Problems(Layout layout, Log log) {
        this.folder = layout.state("problems");
        this.log = log;
    }

    /** Runs a job; if it fails, {@code consequence} and the cause are kept for the person. */
    public boolean attempt(String job, String consequence, Runnable work) {
        try {
            work.run();
            clear(job);
            return true;
        } catch (RuntimeException e) {
            log.failure(job, e);
            report(job, consequence + ": " + CribException.describe(e));
            return false;
        }
    }

    public void report(String job, String message) {
        String line = Text.line(Redactor.redact(message), 400);
        try {
            Disk.SCRATCH.write(folder.resolve(job), line);
        } catch (UncheckedIOException _) {
            unwritten.put(job, line);
        }
    }

    public void clear(String job) {
        unwritten.remove(job);
        Disk.SCRATCH.delete(folder.resolve(job));
    }

    public List<String> current() {
        return Stream.concat(
                        unwritten.values().stream(), Io.list(folder).stream().map(Io::text))
                .distinct()
                .toList();
    }
}
