package dev.crib.base.system;

import static java.util.Objects.requireNonNull;

import dev.crib.base.text.CribException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Starts, stops and revives the service. */
public final class ServiceControl {
    /** All that the service inherits, most of it for git's sake. A hook's environment holds the API key. */
    private static final List<String> INHERITED = List.of(
            "HOME",
            "PATH",
            "LANG",
            "TZ",
            "XDG_CONFIG_HOME",
            "SSH_AUTH_SOCK",
            "GIT_SSH",
            "GIT_SSH_COMMAND",
            "GIT_CONFIG_GLOBAL",
            "DBUS_SESSION_BUS_ADDRESS",
            "SSL_CERT_FILE",
            "https_proxy",
            "HTTPS_PROXY",
            "no_proxy",
            "NO_PROXY");

    /** Java cannot start a process in a session of its own, and without one it would die with the terminal. */
    private static final String DETACH = "command -v setsid >/dev/null && exec setsid \"$@\"; set -m; \"$@\" &";

    private static final Duration START_TIME = Duration.ofSeconds(20);
    private static final int LONGEST_BACKOFF_SECONDS = 300;

    private final Environment environment;
    private final Layout layout;
    private final Map<String, String> folders;
    private final ServiceClient client;
    private final ServiceLock lock;

    /** {@code folders} are the variables that say where the agents' files are. */
    public ServiceControl(Environment environment, Layout layout, Map<String, String> folders) {
        this.environment = environment;
        this.layout = layout;
        this.folders = folders;
        this.client = new ServiceClient(layout);
        this.lock = new ServiceLock(layout);
    }

    /** Counts starts that have not yet led to a running service. */
    public static Path attempts(Layout layout) {
        return layout.state("service.attempts");
    }

    /** The service's process id, if it answers. */
    public Optional<Long> ping() {
        return client.ping();
    }

    /** It is started on demand, so that it is not running is no fault; that it cannot start is. */
    public boolean failsToStart() {
        return Io.size(attempts(layout)) > 1 && ping().isEmpty();
    }

    /** For a hook that got no answer: replaces a service that is frozen, and starts one without waiting for it. */
    public void revive(boolean retiring) {
        if (!lock.isFree(Duration.ofMillis(retiring ? 500 : 0)) && !killIfFrozen()) return;
        Path attempts = attempts(layout);
        long failed = Io.size(attempts);
        long sinceLast =
                Duration.between(Io.modified(attempts), Instant.now()).abs().toSeconds();
        if (failed > 0 && sinceLast < Math.min(1L << Math.min(failed, 10), LONGEST_BACKOFF_SECONDS)) return;
        Disk.SCRATCH.appendLine(attempts, "");
        spawn();
    }

    /** Returns the service's process id once it answers. */
    public long start() {
        long deadline = System.nanoTime() + START_TIME.toNanos();
        Process started = null;
        while (System.nanoTime() - deadline < 0) {
            Optional<Long> running = client.ping();
            if (running.isPresent()) return running.get();
            if (started != null && !started.isAlive() && started.exitValue() != 0) break;
            if (started == null && (lock.isFree(Duration.ZERO) || killIfFrozen())) started = spawn();
            LockSupport.parkNanos(5_000_000);
        }
        List<String> log = Io.text(new Log(layout).file())
                .lines()
                .filter(line -> !line.startsWith("\t"))
                .toList();
        throw new CribException("The service did not start; Crib works without it, more slowly. The log ("
                + new Log(layout).file() + ") ends: " + (log.isEmpty() ? "" : log.getLast()));
    }

    /** Returns once no service runs, and says whether one did. */
    public boolean stop() {
        // One that a hook has only just started does not hold the lock yet.
        for (int wait = 0;
                wait < 200
                        && Io.modified(attempts(layout)).isAfter(Instant.now().minusSeconds(2));
                wait++) LockSupport.parkNanos(10_000_000);
        if (lock.isFree(Duration.ZERO)) return false;
        Optional<ProcessHandle> holder = lock.holder();
        if (client.ask(Protocol.Verb.STOP, "", Duration.ofSeconds(1)).isEmpty())
            holder.ifPresent(ProcessHandle::destroy);
        if (lock.isFree(Duration.ofSeconds(3))) return true;
        holder.ifPresent(ProcessHandle::destroyForcibly);
        if (lock.isFree(Duration.ofSeconds(3))) return true;
        throw new CribException(
                "The service does not stop. End the process named in " + layout.state("service.pid") + ".");
    }

    /** Every write of the service is atomic, so killing it loses nothing. */
    private boolean killIfFrozen() {
        boolean starting = !Files.exists(new SocketFile(layout).path(), LinkOption.NOFOLLOW_LINKS)
                || Files.exists(attempts(layout));
        if ((starting && Duration.between(lock.takenAt(), Instant.now()).abs().compareTo(START_TIME) < 0)
                || client.ping().isPresent()) return false;
        lock.holder().ifPresent(frozen -> {
            new Log(layout).info("The service did not answer, so it is replaced.");
            frozen.destroyForcibly();
        });
        return lock.isFree(Duration.ofMillis(500));
    }

    private Process spawn() {
        Path log = new Log(layout).file();
        Disk.createFolder(Io.parent(log));
        if (!Files.exists(log)) new Log(layout).info("Crib " + Build.VERSION);
        var builder = new ProcessBuilder(
                        "/bin/sh", "-c", DETACH, "sh", environment.program().toString(), "serve")
                .directory(requireNonNull(log.getRoot()).toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().clear();
        INHERITED.stream()
                .filter(name -> !environment.get(name).isEmpty())
                .forEach(name -> builder.environment().put(name, environment.get(name)));
        builder.environment().putAll(folders);
        builder.environment().put("CRIB_HOME", layout.root().toString());
        return Io.get(builder::start);
    }
}
