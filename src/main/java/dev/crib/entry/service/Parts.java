package dev.crib.entry.service;

import dev.crib.base.system.Environment;
import dev.crib.base.system.ServiceLock;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** The application's beans. The server lives exactly as long as the application does. */
@Singleton
class Parts {
    @Produces
    @Singleton
    Environment environment() {
        return Environment.ofProcess();
    }

    @Produces
    @Singleton
    ServiceLock lock() {
        return Service.lock();
    }

    @Produces
    @Singleton
    @Startup
    Server server(Environment environment, ServiceLock lock) {
        return new Server(environment, lock::isIntact, Quarkus::asyncExit);
    }

    void stop(@Disposes Server server) {
        server.close();
    }
}
