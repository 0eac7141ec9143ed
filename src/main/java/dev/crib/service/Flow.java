package dev.crib.service;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.BackPressureStrategy;
import io.smallrye.mutiny.subscription.Cancellable;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Work that is gathered and done in batches on a thread of its own. Items wait in a set and the stream only wakes the
 * worker, so back-pressure drops nothing. A failed batch is retried, and never ends the stream.
 */
final class Flow<T> implements AutoCloseable {
    private final Set<T> pending = new LinkedHashSet<>();
    private final ReentrantLock working = new ReentrantLock();
    private final Consumer<List<T>> work;
    private final ScheduledExecutorService thread;
    private final Cancellable subscription;
    private volatile Runnable wake = () -> {};

    Flow(String name, Duration gather, Consumer<List<T>> work, Consumer<Throwable> onFailure) {
        this.work = work;
        this.thread = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name(name).daemon().factory());
        this.subscription = Multi.createFrom()
                .<Boolean>emitter(emitter -> wake = () -> emitter.emit(true), BackPressureStrategy.LATEST)
                .onItem()
                .transformToUniAndConcatenate(signal -> Uni.createFrom()
                        .item(signal)
                        .onItem()
                        .delayIt()
                        .onExecutor(thread)
                        .by(gather)
                        .invoke(this::drain)
                        .onFailure()
                        .retry()
                        .withExecutor(thread)
                        .withBackOff(Duration.ofMillis(200), Duration.ofSeconds(5))
                        .atMost(3)
                        .onFailure()
                        .invoke(onFailure)
                        .onFailure()
                        .recoverWithItem(false))
                .subscribe()
                .with(_ -> {}, onFailure);
    }

    void submit(Collection<T> items) {
        synchronized (pending) {
            pending.addAll(items);
        }
        wake.run();
    }

    /** Does what is waiting on the caller's thread, after any batch that is under way. */
    void drain() {
        List<T> batch = List.of();
        working.lock();
        try {
            batch = take();
            if (!batch.isEmpty()) work.accept(batch);
        } catch (RuntimeException e) {
            synchronized (pending) {
                pending.addAll(batch);
            }
            throw e;
        } finally {
            working.unlock();
        }
    }

    /** For a hook, which must not wait: drains only a small batch, and only if the flow is free within a moment. */
    void drainIfQuick() {
        try {
            if (!working.tryLock(20, TimeUnit.MILLISECONDS)) return;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return;
        }
        try {
            if (size() <= 16) drain();
        } finally {
            working.unlock();
        }
    }

    private int size() {
        synchronized (pending) {
            return pending.size();
        }
    }

    private List<T> take() {
        synchronized (pending) {
            List<T> batch = List.copyOf(pending);
            pending.clear();
            return batch;
        }
    }

    @Override
    public void close() {
        subscription.cancel();
        thread.shutdown();
    }
}
