package dev.crib.entry.service;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.BackPressureStrategy;
import io.smallrye.mutiny.subscription.Cancellable;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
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
    /** Work waits for a lull, and for no more than this many times the lull's length. */
    private static final int MOST_LULLS = 50;

    private final Set<T> pending = new LinkedHashSet<>();
    private final ReentrantLock working = new ReentrantLock();
    private final Duration lull;
    private final Consumer<List<T>> work;
    private final ScheduledExecutorService thread;
    private final Cancellable subscription;
    private volatile Runnable wake = () -> {};
    private volatile long lastSubmitted;
    private volatile int underWay;

    Flow(String name, Duration lull, Consumer<List<T>> work, Consumer<Throwable> onFailure) {
        this.lull = lull;
        this.work = work;
        this.thread = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name(name).daemon().factory());
        this.subscription = Multi.createFrom()
                .<Boolean>emitter(emitter -> wake = () -> emitter.emit(true), BackPressureStrategy.LATEST)
                .select()
                .where(_ -> backlog() > 0)
                .onItem()
                .transformToUniAndConcatenate(_ -> afterLull(lull, System.nanoTime() + MOST_LULLS * lull.toNanos())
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
        if (items.isEmpty()) return;
        synchronized (pending) {
            pending.addAll(items);
        }
        lastSubmitted = System.nanoTime();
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
            underWay = 0;
            working.unlock();
        }
    }

    /** For a hook: starts what is waiting now, and goes on without it if it takes too long or fails. */
    void hurry(Duration patience) {
        if (backlog() == 0) return;
        CompletableFuture.runAsync(this::drain, thread)
                .orTimeout(patience.toNanos(), TimeUnit.NANOSECONDS)
                .exceptionally(_ -> null)
                .join();
    }

    /** How many items are waiting or under way. */
    int backlog() {
        synchronized (pending) {
            return pending.size() + underWay;
        }
    }

    private Uni<Boolean> afterLull(Duration wait, long deadline) {
        return Uni.createFrom()
                .item(true)
                .onItem()
                .delayIt()
                .onExecutor(thread)
                .by(wait)
                .chain(() -> {
                    long now = System.nanoTime();
                    long left = Math.min(lastSubmitted + lull.toNanos() - now, deadline - now) / 1_000_000;
                    return left > 0
                            ? afterLull(Duration.ofMillis(left), deadline)
                            : Uni.createFrom().item(true);
                });
    }

    private List<T> take() {
        synchronized (pending) {
            List<T> batch = List.copyOf(pending);
            pending.clear();
            underWay = batch.size();
            return batch;
        }
    }

    @Override
    public void close() {
        subscription.cancel();
        thread.shutdown();
    }
}
