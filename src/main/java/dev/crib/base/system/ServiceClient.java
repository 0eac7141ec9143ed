package dev.crib.base.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.crib.base.system.Protocol.Request;
import dev.crib.base.system.Protocol.Response;
import dev.crib.base.system.Protocol.Verb;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/** Sends requests to the service. */
public record ServiceClient(Layout layout) {
    private static final Duration PING_PATIENCE = Duration.ofMillis(700);
    private static final Duration SETTLE_PATIENCE = Duration.ofSeconds(30);

    public Connection open(Verb verb, Map<String, String> variables, byte[] payload, Duration patience)
            throws IOException {
        UnixDomainSocketAddress address = new SocketFile(layout).address();
        SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        var connection = new Connection(channel, patience);
        try {
            if (!channel.connect(address) && !channel.finishConnect())
                throw new SocketTimeoutException("The service is not accepting");
            connection.write(new Request(Build.STAMP, verb, variables, ByteBuffer.wrap(payload)).encode());
            return connection;
        } catch (IOException e) {
            connection.close();
            throw e;
        }
    }

    /** The reply's bytes; empty if the service is making way for a newer one. */
    public static Optional<ByteBuffer> reply(Connection connection) throws IOException {
        Response response = Response.decode(connection.readMessage());
        return response.retiring() ? Optional.empty() : Optional.of(response.payload());
    }

    /** The service's process id, if it answers. */
    public Optional<Long> ping() {
        return ask(Verb.PING, "", PING_PATIENCE).map(ByteBuffer::getLong);
    }

    /** Waits until the service has dealt with every change that it knows of; false if there is none to do so. */
    public boolean settle() {
        return ping().isPresent() && ask(Verb.SETTLE, "", SETTLE_PATIENCE).isPresent();
    }

    /** Waits until the service has indexed and announced these files; false if there is none to do so. */
    public boolean publish(Collection<Path> written) {
        String paths = written.stream().map(Path::toString).collect(joining("\0"));
        return ping().isPresent() && ask(Verb.PUBLISH, paths, SETTLE_PATIENCE).isPresent();
    }

    Optional<ByteBuffer> ask(Verb verb, String payload, Duration patience) {
        try (Connection connection = open(verb, Map.of(), payload.getBytes(UTF_8), patience)) {
            return reply(connection);
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
