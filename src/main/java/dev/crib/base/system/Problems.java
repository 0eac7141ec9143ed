package dev.crib.base.system;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Background jobs that are failing now. A job's next success clears its entry. */
public final class Problems {
    private final Path folder;
    private final Disk disk;
    private final Log log;
    // Also kept here, because a full disk is the likeliest problem.
    private final Map<String, String> unwritten = new ConcurrentHashMap<>();

    public Problems(Layout layout, Disk disk) {
        this.disk = disk.scratch();
        this.folder = layout.state("problems");
        this.log = new Log(layout);
    }

    /** Runs a job; if it fails, {@code consequence} and the cause are kept for the person. */
    public boolean attempt(String job, String consequence, Runnable work) {
        try {
            track(job, consequence, work);
            return true;
        } catch (RuntimeException e) {
            log.failure(job, e);
            return false;
        }
    }

    /** The same, for a caller that deals with the failure itself. */
    public void track(String job, String consequence, Runnable work) {
        try {
            work.run();
            clear(job);
        } catch (RuntimeException e) {
            report(job, consequence + ": " + CribException.describe(e));
            throw e;
        }
    }

    public void report(String job, String message) {
        String line = Text.line(Redactor.redact(message), 400);
        try {
            disk.write(folder.resolve(job), line);
        } catch (UncheckedIOException _) {
            unwritten.put(job, line);
        }
    }

    public void clear(String job) {
        unwritten.remove(job);
        disk.delete(folder.resolve(job));
    }

    public List<String> current() {
        return current("");
    }

    /** Those of the jobs whose names start so. */
    public List<String> current(String jobs) {
        var messages = new LinkedHashSet<String>();
        unwritten.forEach((job, message) -> {
            if (job.startsWith(jobs)) messages.add(message);
        });
        for (Path file : Io.list(folder)) {
            if (Io.name(file).startsWith(jobs)) messages.add(Io.text(file));
        }
        return List.copyOf(messages);
    }
}
