package dev.crib.entry.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crib.agent.claude.HookInput;
import dev.crib.app.Crib;
import dev.crib.app.HookHandler;
import dev.crib.base.system.Build;
import dev.crib.base.system.Connection;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Protocol;
import dev.crib.base.system.Protocol.Request;
import dev.crib.base.system.Protocol.Response;
import dev.crib.base.system.ServiceControl;
import dev.crib.base.system.ServiceLock;
import dev.crib.base.system.SocketFile;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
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
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Listens on the owner-only socket for as long as the application runs. */
@Singleton
class Server {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final Crib crib;
    private final Flows flows;
    private final ServiceLock lock;
    private final HookHandler hooks;
    private final SocketFile socket;
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("request").daemon().factory());
    private @Nullable ServerSocketChannel listening;

    Server(Crib crib, Flows flows, ServiceLock lock) {
        this.crib = crib;
        this.flows = flows;
        this.lock = lock;
        this.hooks = new HookHandler(crib, flows);
        this.socket = new SocketFile(crib.layout);
    }

    void start(@Observes StartupEvent event) throws IOException {
        crib.store.checkFormat();
        ServerSocketChannel channel = socket.listen();
        listening = channel;
        flows.start();
        threads.execute(() -> acceptOne(channel));
        Disk.SCRATCH.delete(ServiceControl.attempts(crib.layout));
        crib.log.info("Service " + Build.VERSION + " started as process "
                + ProcessHandle.current().pid() + ".");
    }

    void stop(@Observes ShutdownEvent event) throws IOException {
        if (listening == null) return;
        Path bound = ((UnixDomainSocketAddress) listening.getLocalAddress()).getPath();
        listening.close();
        // If the state was deleted, the socket that is there now is a successor's.
        if (lock.isIntact()) socket.remove();
        else if (!bound.equals(socket.path())) SocketFile.removeOutside(bound);
        flows.stop();
    }

    /** The thread that accepts a request serves it, and another takes over the waiting: a hook pays for no hand-over. */
    private void acceptOne(ServerSocketChannel channel) {
        SocketChannel client;
        try {
            client = channel.accept();
        } catch (IOException _) {
            LockSupport.parkNanos(50_000_000);
            return;
        } finally {
            if (channel.isOpen()) threads.execute(() -> acceptOne(channel));
        }
        try (var connection = new Connection(client, PATIENCE)) {
            serve(Request.decode(connection.readMessage()), connection);
        } catch (IOException _) {
            // The client has given up, and answers by itself.
        } catch (RuntimeException e) {
            crib.log.failure("request", e);
        }
        flows.wasBusy();
    }

    private void serve(Request request, Connection connection) throws IOException {
        boolean retiring = request.build() > Build.STAMP;
        if (retiring || request.verb() == Protocol.Verb.STOP) {
            connection.write(new Response(retiring && request.verb() != Protocol.Verb.STOP, NOTHING).encode());
            Quarkus.asyncExit();
        } else if (request.verb() == Protocol.Verb.HOOK) {
            serveHook(request, connection);
        } else {
            if (request.verb() == Protocol.Verb.SETTLE) flows.settle();
            if (request.verb() == Protocol.Verb.PUBLISH)
                flows.publish(
                        Stream.of(UTF_8.decode(request.payload()).toString().split("\0"))
                                .map(Path::of)
                                .toList());
            connection.write(new Response(
                            false,
                            ByteBuffer.allocate(Long.BYTES)
                                    .putLong(ProcessHandle.current().pid())
                                    .flip())
                    .encode());
        }
    }

    private void serveHook(Request request, Connection connection) throws IOException {
        byte[] payload = new byte[request.payload().remaining()];
        request.payload().get(payload);
        var variables = new HashMap<>(request.variables());
        variables.put("HOME", crib.environment.home().toString());
        var environment = new Environment(variables, crib.environment.workingDirectory());
        HookInput input = HookInput.parse(payload);
        HookHandler.Reply reply = hooks.handle(environment, input, hooks.guard(environment, input));
        boolean printed = false;
        try {
            connection.write(new Response(false, ByteBuffer.wrap(reply.text().getBytes(UTF_8))).encode());
            printed = reply.text().isEmpty() || connection.read(1).get() == Protocol.PRINTED;
        } finally {
            reply.settle().accept(printed);
        }
    }
}
