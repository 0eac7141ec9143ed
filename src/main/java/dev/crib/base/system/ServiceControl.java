package dev.crib.base.system;

import static java.util.Objects.requireNonNull;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Starts, stops and revives the service. {@code folders} are the variables that say where the agents' files are. */
public record ServiceControl(Environment environment, Layout layout, Map<String, String> folders) {
    /** All that the service inherits, most of it for git's sake. A hook's environment holds the API key. */
    private static final Set<String> INHERITED = Text.wordSet("""
            HOME PATH LANG TZ XDG_CONFIG_HOME SSH_AUTH_SOCK GIT_SSH GIT_SSH_COMMAND GIT_CONFIG_GLOBAL
            DBUS_SESSION_BUS_ADDRESS SSL_CERT_FILE https_proxy HTTPS_PROXY no_proxy NO_PROXY
            """);

    /** Java cannot start a process in a session of its own, and without one it would die with the terminal. */
    private static final String DETACH = "command -v setsid >/dev/null && exec setsid \"$@\"; set -m; \"$@\" &";

    private static final Duration START_TIME = Duration.ofSeconds(20);
    private static final int LONGEST_BACKOFF_SECONDS = 300;

    /** Counts starts that have not yet led to a running service. */
    public static Path attempts(Layout layout) {
        return layout.state("service.attempts");
    }

    /** The service's process id, if it answers. */
    public Optional<Long> ping() {
        return new ServiceClient(layout).ping();
    }

    /** It is started on demand, so that it is not running is no fault; that it cannot start is. */
    public boolean failsToStart() {
        return Io.size(attempts(layout)) > 1 && ping().isEmpty();
    }

    /** For a hook that got no answer: replaces a service that is frozen, and starts one without waiting for it. */
    public void revive(boolean retiring) {
        if (!lock().isFree(Duration.ofMillis(retiring ? 500 : 0)) && !killIfFrozen()) return;
        Path attempts = attempts(layout);
        long failed = Io.size(attempts);
        long backoff = Math.min(1L << Math.min(failed, 10), LONGEST_BACKOFF_SECONDS);
        if (failed > 0 && secondsSince(Io.modified(attempts)) < backoff) return;
        Disk.SCRATCH.appendLine(attempts, "");
        spawn();
    }

    /** Returns the service's process id once it answers. */
    public long start() {
        long deadline = System.nanoTime() + START_TIME.toNanos();
        Process started = null;
        while (System.nanoTime() - deadline < 0) {
            Optional<Long> running = ping();
            if (running.isPresent()) return running.get();
            if (started != null && !started.isAlive() && started.exitValue() != 0) break;
            if (started == null && (lock().isFree(Duration.ZERO) || killIfFrozen())) started = spawn();
            LockSupport.parkNanos(5_000_000);
        }
        Path log = new Log(layout).file();
        Stream<String> entries = Io.text(log).lines().filter(line -> !line.startsWith("\t"));
        throw new CribException("The service did not start; Crib works without it, more slowly. The log (" + log
                + ") ends: " + entries.reduce("", (_, last) -> last));
    }

    /** Returns once no service runs, and says whether one did. */
    public boolean stop() {
        // One that a hook has only just started does not hold the lock yet.
        for (int wait = 0; wait < 200; wait++) {
            if (!Io.modified(attempts(layout)).isAfter(Instant.now().minusSeconds(2))) break;
            LockSupport.parkNanos(10_000_000);
        }
        if (lock().isFree(Duration.ZERO)) return false;
        Optional<ProcessHandle> holder = lock().holder();
        if (new ServiceClient(layout)
                .ask(Protocol.Verb.STOP, "", Duration.ofSeconds(1))
                .isEmpty()) holder.ifPresent(ProcessHandle::destroy);
        if (lock().isFree(Duration.ofSeconds(3))) return true;
        holder.ifPresent(ProcessHandle::destroyForcibly);
        if (lock().isFree(Duration.ofSeconds(3))) return true;
        throw new CribException(
                "The service does not stop. End the process named in " + layout.state("service.pid") + ".");
    }

    /** Every write of the service is atomic, so killing it loses nothing. */
    private boolean killIfFrozen() {
        boolean starting = !Io.isTaken(new SocketFile(layout).path()) || Files.exists(attempts(layout));
        if ((starting && secondsSince(lock().takenAt()) < START_TIME.toSeconds()) || ping().isPresent()) return false;
        lock().holder().ifPresent(frozen -> {
            new Log(layout).info("The service did not answer, so it is replaced.");
            frozen.destroyForcibly();
        });
        return lock().isFree(Duration.ofMillis(500));
    }

    private ServiceLock lock() {
        return new ServiceLock(layout);
    }

    private static long secondsSince(Instant time) {
        return Duration.between(time, Instant.now()).abs().toSeconds();
    }

    private Process spawn() {
        var log = new Log(layout);
        Path file = log.file();
        Disk.createFolder(Io.parent(file));
        if (!Files.exists(file)) log.info("Crib " + Build.VERSION);
        String program = environment.program().toString();
        var builder = new ProcessBuilder("/bin/sh", "-c", DETACH, "sh", program, "serve")
                .directory(requireNonNull(file.getRoot()).toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.appendTo(file.toFile()));
        Map<String, String> variables = builder.environment();
        variables.clear();
        for (String name : INHERITED) {
            if (!environment.get(name).isEmpty()) variables.put(name, environment.get(name));
        }
        variables.putAll(folders);
        variables.put("CRIB_HOME", layout.root().toString());
        return Io.get(builder::start);
    }
}
