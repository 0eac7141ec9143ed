package dev.crib.entry.hook;

import dev.crib.agent.Agent;
import dev.crib.agent.Agents;
import dev.crib.app.Crib;
import dev.crib.base.system.Connection;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Protocol;
import dev.crib.base.system.ServiceClient;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Optional;
import java.util.Set;

/**
 * {@code crib hook}: forwards the event to the service and prints the reply. This runs on every prompt and tool call.
 */
public final class HookClient {
    private static final Duration PATIENCE = Duration.ofMillis(1500);

    /** Why the service did not serve an event. */
    public enum Miss {
        ABSENT,
        RETIRING
    }

    private HookClient() {}

    /** Empty if the service has dealt with it. */
    public static Optional<Miss> forward(Environment environment, byte[] payload, OutputStream out) throws IOException {
        Agents agents = Crib.agents(environment);
        Agent agent = agents.named(environment.get(Agents.VARIABLE));
        Layout layout = agents.layout(environment);
        if (agent.isServedElsewhere(layout)) return Optional.empty();
        Set<String> forwarded = agent.hooks().variables();
        var variables = new HashMap<String, String>();
        for (var variable : environment.variables().entrySet()) {
            if (forwarded.contains(variable.getKey()) || variable.getKey().startsWith("CRIB_"))
                variables.put(variable.getKey(), variable.getValue());
        }
        boolean answered = false;
        try (Connection connection = new ServiceClient(layout).open(Protocol.Verb.HOOK, variables, payload, PATIENCE)) {
            ByteBuffer reply = ServiceClient.reply(connection).orElse(null);
            if (reply == null) return Optional.of(Miss.RETIRING);
            answered = true;
            if (reply.hasRemaining()) {
                byte[] bytes = new byte[reply.remaining()];
                reply.get(bytes);
                out.write(bytes);
                connection.write(ByteBuffer.wrap(new byte[] {Protocol.PRINTED}));
            }
            return Optional.empty();
        } catch (IOException _) {
            return answered ? Optional.empty() : Optional.of(Miss.ABSENT);
        }
    }
}
