package dev.crib.entry.service;

import dev.crib.app.Crib;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.ServiceLock;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Hands the plain domain objects to the container. */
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
    Crib crib(Environment environment) {
        return new Crib(environment, Disk.durable());
    }
}
