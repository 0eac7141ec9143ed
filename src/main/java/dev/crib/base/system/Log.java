package dev.crib.base.system;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;

/** The log that hooks, commands and the service share. It rotates at 1 MB, and never fails its caller. */
public record Log(Layout layout) {
    private static final long LIMIT = 1 << 20;

    public Path file() {
        return layout.state("crib.log");
    }

    public void info(String message) {
        Path file = file();
        try {
            if (Io.size(file) > LIMIT)
                Files.move(file, file.resolveSibling("crib.log.1"), StandardCopyOption.ATOMIC_MOVE);
            Disk.SCRATCH.appendLine(file, Dates.stamp(Instant.now()) + " " + Text.clip(Redactor.redact(message), 4000));
        } catch (IOException | UncheckedIOException _) {
            // There is nowhere left to say it.
        }
    }

    public void failure(String job, Throwable failure) {
        var trace = new StringWriter();
        if (!(failure instanceof CribException)) failure.printStackTrace(new PrintWriter(trace.append('\n')));
        info(job + " failed: " + CribException.describe(failure)
                + trace.toString().stripTrailing());
    }
}
