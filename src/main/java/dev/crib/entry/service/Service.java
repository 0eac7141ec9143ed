package dev.crib.entry.service;

import static java.util.Objects.requireNonNull;

import dev.crib.app.Crib;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Layout;
import dev.crib.base.system.ServiceLock;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import org.jspecify.annotations.Nullable;

/** {@code crib serve}: takes the store's lock, and only then starts Quarkus. */
public final class Service implements QuarkusApplication {
    /** Set only when the program is really serving, and never while it is built or tested. */
    static final String SERVING = "crib.serving";

    private static @Nullable ServiceLock lock;

    /** Returns false at once if the store has a service already. Otherwise the process ends with the service. */
    public static boolean serve(Environment environment) {
        Layout layout = Crib.agents(environment).layout(environment);
        var own = new ServiceLock(layout);
        if (!own.take()) return false;
        lock = own;
        System.setProperty(SERVING, "true");
        // Quarkus looks for settings under the working directory, which may be anybody's project.
        System.setProperty("user.dir", layout.state("service.lock").toString());
        Quarkus.run(Service.class);
        return true;
    }

    static ServiceLock lock() {
        return requireNonNull(lock);
    }

    @Override
    public int run(String... arguments) {
        Quarkus.waitForExit();
        return 0;
    }
}
