package dev.crib.entry.service;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.mutiny.subscription.UniEmitter;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gathers streams into batches, for a subscriber that asks for one at a time and runs on a thread of its own. A batch
 * leaves after a lull, and grows while the subscriber is busy, so back-pressure drops nothing. Mutiny's own grouping
 * cannot be hurried by a hook that is waiting.
 */
final class Batches<T> implements AutoCloseable {
    /** A batch waits for no more than this many lulls, however busy its streams are. */
    private static final int MOST_LULLS = 50;

    final String name;
    final ScheduledThreadPoolExecutor thread;
    private final long lull;
    private final Collection<T> waiting;
    private @Nullable UniEmitter<? super List<T>> subscriber;
    private @Nullable Future<?> timer;
    private long firstArrival;
    private long lastArrival;
    private boolean hurried;
    private int underWay;

    // Counts of items, by which a caller knows that all that came before it is done.
    private long arrived;
    private long released;
    private long done;

    /** With a set as {@code waiting}, an item that arrives twice is in the batch once. */
    Batches(String name, Duration lull, Collection<T> waiting) {
        this.name = name;
        this.lull = lull.toNanos();
        this.waiting = waiting;
        this.thread = new ScheduledThreadPoolExecutor(
                1, Thread.ofPlatform().name(name).daemon().factory(), new ThreadPoolExecutor.DiscardPolicy());
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        thread.setRemoveOnCancelPolicy(true);
    }

    Multi<List<T>> of(List<Multi<T>> sources) {
        return Multi.createFrom().deferred(() -> {
            List<Cancellable> upstream = sources.stream()
                    .map(source -> source.subscribe().with(this::add))
                    .toList();
            Multi<List<T>> batches = Multi.createBy()
                    .repeating()
                    .uni(() -> Uni.createFrom().<List<T>>emitter(this::ready))
                    .indefinitely();
            return batches.onTermination().invoke(() -> upstream.forEach(Cancellable::cancel));
        });
    }

    /** Releases what is waiting now, and returns when that is done or patience has run out. */
    synchronized void flush(Duration patience) {
        long target = arrived;
        long deadline = System.nanoTime() + patience.toNanos();
        if (!waiting.isEmpty()) {
            hurried = true;
            if (timer != null && timer.cancel(false)) timer = null;
            schedule();
        }
        try {
            for (long left; done < target && (left = deadline - System.nanoTime()) > 0; )
                TimeUnit.NANOSECONDS.timedWait(this, left);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** How many items are waiting or under way. */
    synchronized int backlog() {
        return waiting.size() + underWay;
    }

    private synchronized void add(T item) {
        lastArrival = System.nanoTime();
        if (waiting.isEmpty()) firstArrival = lastArrival;
        waiting.add(item);
        arrived++;
        schedule();
    }

    /** That the subscriber asks again shows that it has finished the last batch. */
    private synchronized void ready(UniEmitter<? super List<T>> next) {
        subscriber = next;
        done = Math.max(done, released);
        underWay = 0;
        notifyAll();
        schedule();
    }

    private void schedule() {
        if (subscriber != null && timer == null && !waiting.isEmpty())
            timer = thread.schedule(this::release, delay(), TimeUnit.NANOSECONDS);
    }

    private long delay() {
        long now = System.nanoTime();
        return hurried ? 0 : Math.min(lastArrival + lull - now, firstArrival + MOST_LULLS * lull - now);
    }

    private void release() {
        UniEmitter<? super List<T>> receiver;
        List<T> batch;
        synchronized (this) {
            timer = null;
            receiver = subscriber;
            if (receiver == null || waiting.isEmpty() || delay() > 0) {
                schedule();
                return;
            }
            batch = List.copyOf(waiting);
            waiting.clear();
            subscriber = null;
            hurried = false;
            underWay = batch.size();
            released = arrived;
        }
        receiver.complete(batch);
    }

    /** Lets the batch under way finish, and releases no other. */
    @Override
    public synchronized void close() {
        subscriber = null;
        thread.shutdown();
        done = Long.MAX_VALUE;
        notifyAll();
    }
}
