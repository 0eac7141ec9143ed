package dev.crib.base.system;

import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The lock that makes a service the only one for its store. Holding it, not a process id, is what proves it alive. */
public final class ServiceLock {
    private final Path file;
    private final Path owner;
    private @Nullable FileChannel held;
    private long fingerprint;

    public ServiceLock(Layout layout) {
        this.file = layout.state("service.lock");
        this.owner = layout.state("service.pid");
    }

    /** Takes the lock for the life of this process. It waits a moment, because others hold it briefly to test it. */
    public boolean take() {
        held = Locks.acquire(file, Duration.ofMillis(100)).orElse(null);
        if (held == null) return false;
        fingerprint = Io.fingerprint(file);
        Disk.SCRATCH.write(owner, identity(ProcessHandle.current()));
        return true;
    }

    /** False once the store, or its disposable state, has been deleted under the service. */
    public boolean isIntact() {
        return held != null && Io.fingerprint(file) == fingerprint;
    }

    boolean isFree(Duration patience) {
        if (!Files.exists(file)) return true;
        Optional<FileChannel> lock = Locks.acquire(file, patience);
        lock.ifPresent(channel -> Io.run(channel::close));
        return lock.isPresent();
    }

    /** The process that holds the lock. Its start time is compared too, because ids are reused. */
    Optional<ProcessHandle> holder() {
        String recorded = Io.text(owner);
        if (!recorded.matches("\\d{1,18} .*") || isFree(Duration.ZERO)) return Optional.empty();
        return ProcessHandle.of(Long.parseLong(recorded.substring(0, recorded.indexOf(' '))))
                .filter(process -> identity(process).equals(recorded));
    }

    Instant takenAt() {
        return Io.modified(owner);
    }

    private static String identity(ProcessHandle process) {
        return process.pid() + " "
                + process.info().startInstant().map(Instant::toString).orElse("");
    }
}
