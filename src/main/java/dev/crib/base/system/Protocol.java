package dev.crib.base.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The messages on the service's socket. Each is a length followed by that many bytes. */
public final class Protocol {
    public static final int MAX_PAYLOAD = 64 << 20;

    /** Sent after a hook's reply has been printed. */
    public static final byte PRINTED = 1;

    private Protocol() {}

    /** What is asked of the service. The letters must keep their meaning, so that any two builds can talk. */
    public enum Verb {
        HOOK('h'),
        SETTLE('s'),
        /** Its payload is the paths that have been written, separated by zero bytes. */
        PUBLISH('w'),
        PING('p'),
        STOP('x');

        private final byte code;

        Verb(char code) {
            this.code = (byte) code;
        }
    }

    /** {@code build} lets a service see that a newer program has been installed. */
    public record Request(long build, Verb verb, Map<String, String> variables, ByteBuffer payload) {
        public ByteBuffer[] encode() {
            var text = new StringBuilder();
            variables.forEach((name, value) ->
                    text.append(name).append('\0').append(value).append('\0'));
            byte[] names = text.toString().getBytes(UTF_8);
            ByteBuffer head = ByteBuffer.allocate(17 + names.length)
                    .putInt(13 + names.length + payload.remaining())
                    .putLong(build)
                    .put(verb.code)
                    .putInt(names.length)
                    .put(names);
            return new ByteBuffer[] {head.flip(), payload.duplicate()};
        }

        public static Request decode(ByteBuffer message) {
            long build = message.getLong();
            byte code = message.get();
            byte[] names = new byte[Math.min(message.getInt(), message.remaining())];
            message.get(names);
            String[] parts = new String(names, UTF_8).split("\0", -1);
            var variables = new HashMap<String, String>();
            for (int i = 0; i + 1 < parts.length; i += 2) variables.put(parts[i], parts[i + 1]);
            Optional<Verb> verb =
                    Stream.of(Verb.values()).filter(known -> known.code == code).findFirst();
            return new Request(build, verb.orElse(Verb.PING), variables, message.slice());
        }
    }

    /** {@code retiring} means that the request was not served, because the service makes way for a newer one. */
    public record Response(boolean retiring, ByteBuffer payload) {
        public ByteBuffer[] encode() {
            ByteBuffer head = ByteBuffer.allocate(5).putInt(1 + payload.remaining());
            return new ByteBuffer[] {head.put((byte) (retiring ? 1 : 0)).flip(), payload.duplicate()};
        }

        static Response decode(ByteBuffer message) {
            return new Response(message.get() == 1, message.slice());
        }
    }
}
