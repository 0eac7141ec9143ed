package dev.crib.rig;

import static org.awaitility.Awaitility.await;

import dev.crib.app.Crib;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.entry.service.Server;
import java.nio.file.Path;
import java.time.Duration;

/** The service, run inside the test's JVM for one home. Like the real one, it is started by a hook. */
final class ServiceInJvm {
    private Server server;
    private volatile boolean stopped;

    synchronized void start(Environment environment) {
        if (server != null && !stopped) return;
        stop();
        Path mark = Home.write(Crib.agents(environment).layout(environment).state("service.lock"), "");
        long identity = Io.fingerprint(mark);
        stopped = false;
        server = new Server(environment, () -> Io.fingerprint(mark) == identity, () -> stopped = true);
    }

    /** A command in this JVM starts far sooner after a hook than a new process could. */
    synchronized void awaitHooks() {
        if (server != null && server.isSettlingHook())
            await().pollInterval(Duration.ofMillis(1)).until(() -> !server.isSettlingHook());
    }

    synchronized void stop() {
        if (server == null) return;
        server.close();
        server.awaitTermination();
        server = null;
    }
}
