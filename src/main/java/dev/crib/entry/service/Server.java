package dev.crib.entry.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.crib.app.Crib;
import dev.crib.app.Hooks;
import dev.crib.base.system.Build;
import dev.crib.base.system.Connection;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.system.Protocol;
import dev.crib.base.system.Protocol.Response;
import dev.crib.base.system.Protocol.Verb;
import dev.crib.base.system.ServiceControl;
import dev.crib.base.system.SocketFile;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Listens on the owner-only socket, and serves hooks and commands from the streams. */
public final class Server implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final long pid = ProcessHandle.current().pid();
    private final Environment environment;
    private final Crib crib;
    private final Streams streams;
    private final BooleanSupplier ownsStore;
    private final Runnable exit;
    private final Hooks hooks;
    private final AtomicInteger unsettled = new AtomicInteger();
    private final SocketFile socket;
    private final ServerSocketChannel listening;
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("request").daemon().factory());

    /** Starts serving. It calls {@code exit} when it is asked to stop, or no longer {@code ownsStore}. */
    public Server(Environment environment, BooleanSupplier ownsStore, Runnable exit) {
        this.environment = environment;
        this.ownsStore = ownsStore;
        this.exit = exit;
        var made = new AtomicReference<Streams>();
        crib = Crib.forService(environment, wired -> made.updateAndGet(_ -> new Streams(wired, this::hasStore)));
        streams = requireNonNull(made.get());
        hooks = crib.hooks();
        socket = new SocketFile(crib.layout());
        crib.checkFormat();
        listening = Io.get(socket::listen);
        streams.start();
        threads.execute(this::acceptOne);
        Disk.SCRATCH.delete(ServiceControl.attempts(crib.layout()));
        crib.log().info("Service " + Build.VERSION + " started as process " + pid + ".");
    }

    @Override
    public void close() {
        Io.run(() -> {
            Path bound = ((UnixDomainSocketAddress) listening.getLocalAddress()).getPath();
            listening.close();
            // If the state was deleted, the socket that is there now is a successor's.
            if (ownsStore.getAsBoolean()) socket.remove();
            else if (!bound.equals(socket.path())) SocketFile.removeOutside(bound);
        });
        streams.close();
    }

    /** After {@link #close}, waits for the work that was under way. */
    public void awaitTermination() {
        threads.close();
        streams.awaitTermination();
    }

    /** Whether a hook has its reply, and what follows from that is still to be written. */
    public boolean isSettlingHook() {
        return unsettled.get() > 0;
    }

    private boolean hasStore() {
        boolean owned = ownsStore.getAsBoolean();
        if (!owned) exit.run();
        return owned;
    }

    /**
     * The thread that accepts a request serves it, and another takes over the waiting: a hook pays for no hand-over.
     */
    private void acceptOne() {
        SocketChannel client;
        try {
            client = listening.accept();
        } catch (IOException _) {
            LockSupport.parkNanos(50_000_000);
            return;
        } finally {
            if (listening.isOpen()) threads.execute(this::acceptOne);
        }
        try (var connection = new Connection(client, PATIENCE)) {
            serve(Protocol.Request.decode(connection.readMessage()), connection);
        } catch (IOException _) {
            // The client has given up, and answers by itself.
        } catch (RuntimeException e) {
            crib.log().failure("request", e);
        }
        streams.wasBusy();
    }

    private void serve(Protocol.Request request, Connection connection) throws IOException {
        boolean retiring = request.build() > Build.STAMP;
        if (retiring || request.verb() == Verb.STOP) {
            connection.write(new Response(retiring && request.verb() != Verb.STOP, NOTHING).encode());
            exit.run();
        } else if (request.verb() == Verb.HOOK) {
            serveHook(request, connection);
        } else {
            if (request.verb() == Verb.SETTLE) streams.settle();
            if (request.verb() == Verb.PUBLISH) {
                String[] files = UTF_8.decode(request.payload()).toString().split("\0");
                streams.publish(Stream.of(files).map(Path::of).toList());
            }
            connection.write(new Response(false, ByteBuffer.allocate(Long.BYTES).putLong(0, pid)).encode());
        }
    }

    private void serveHook(Protocol.Request request, Connection connection) throws IOException {
        byte[] payload = new byte[request.payload().remaining()];
        request.payload().get(payload);
        var variables = new HashMap<>(request.variables());
        variables.put("HOME", environment.home().toString());
        Hooks.Request event =
                hooks.read(new Environment(variables, environment.workingDirectory(), environment.clock()), payload);
        Hooks.Reply reply = hooks.answer(event, hooks.guard(event));
        boolean printed = false;
        unsettled.incrementAndGet();
        try {
            connection.write(new Response(false, ByteBuffer.wrap(reply.text().getBytes(UTF_8))).encode());
            printed = reply.text().isEmpty() || connection.read(1).get() == Protocol.PRINTED;
        } finally {
            try {
                reply.settle().accept(printed);
            } finally {
                unsettled.decrementAndGet();
            }
        }
    }
}
