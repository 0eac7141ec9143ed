package dev.crib.base.system;

import dev.crib.base.text.CribException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** Re-entrant locks between threads and processes. The operating system frees them when a process dies. */
public final class Locks {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    // Closing any channel to a file drops the process's lock on it, so threads queue here before opening one.
    private static final Map<Path, ReentrantLock> IN_PROCESS = new ConcurrentHashMap<>();

    private Locks() {}

    public static void run(Path file, Runnable action) {
        get(file, () -> {
            action.run();
            return true;
        });
    }

    public static <T> T get(Path file, Supplier<T> action) {
        ReentrantLock threads = IN_PROCESS.computeIfAbsent(file, _ -> new ReentrantLock(true));
        if (threads.isHeldByCurrentThread()) return action.get();
        threads.lock();
        try (FileChannel held = acquire(file, PATIENCE).orElse(null)) {
            if (held != null) return action.get();
            throw new CribException("Another Crib process has held " + file + " for " + PATIENCE.toSeconds()
                    + " seconds. Try again, or run `crib service stop`.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            threads.unlock();
        }
    }

    /** Does it only if nobody holds the lock, this thread included, and says whether it did. */
    public static boolean runIfFree(Path file, Runnable action) {
        ReentrantLock threads = IN_PROCESS.computeIfAbsent(file, _ -> new ReentrantLock(true));
        if (threads.isHeldByCurrentThread() || !threads.tryLock()) return false;
        try (FileChannel held = acquire(file, Duration.ZERO).orElse(null)) {
            if (held != null) action.run();
            return held != null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            threads.unlock();
        }
    }

    /** The open, locked file; empty if another process still holds it after {@code patience}. */
    public static Optional<FileChannel> acquire(Path file, Duration patience) {
        return Io.get(() -> {
            FileChannel channel = Disk.open(file, StandardOpenOption.WRITE);
            long deadline = System.nanoTime() + patience.toNanos();
            while (channel.tryLock() == null) {
                if (System.nanoTime() - deadline >= 0) {
                    channel.close();
                    return Optional.empty();
                }
                LockSupport.parkNanos(2_000_000);
            }
            return Optional.of(channel);
        });
    }
}
