package dev.crib.entry.service;

import dev.crib.base.system.Log;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Background work that depends on a network, tried again until it succeeds. Each failure doubles the wait, up to thirty
 * times the first.
 *
 * @param mended whether the last try, by whichever process, has worked
 */
record Retrying(
        String job,
        Supplier<Uni<Void>> work,
        BooleanSupplier mended,
        Log log,
        ScheduledExecutorService thread,
        Duration firstRetry) {
    /** The waiting ends early at one of the {@code requests}, if the person has got it to work in the meantime. */
    Uni<Void> run(Multi<?> requests) {
        var failed = new AtomicBoolean();
        Uni<Void> retried = Uni.createFrom()
                .deferred(work::get)
                .onFailure()
                .invoke(failure -> {
                    failed.set(true);
                    log.failure(job, failure);
                })
                .onFailure()
                .retry()
                .withExecutor(thread)
                .withBackOff(firstRetry, firstRetry.multipliedBy(30))
                .withJitter(0.1)
                .indefinitely();
        Multi<?> afterMending = requests.filter(_ -> failed.get() && mended.getAsBoolean());
        return Uni.combine().any().of(afterMending.toUni().replaceWithVoid(), retried);
    }
}
