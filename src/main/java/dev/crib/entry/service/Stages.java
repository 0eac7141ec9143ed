package dev.crib.entry.service;

import dev.crib.base.system.Log;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.Cancellable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs the stages of the service's streams. A failure is retried with back-off, then logged, and never ends a stream.
 */
final class Stages implements AutoCloseable {
    private static final int RETRIES = 3;
    private static final Duration FIRST_RETRY = Duration.ofMillis(200);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(5);

    private final Uni<Void> nothing = Uni.createFrom().voidItem();
    private final Log log;
    private final BooleanSupplier mayWork;
    private final Runnable afterWork;
    private final List<Batches<?>> stages = new ArrayList<>();
    private final List<Cancellable> subscriptions = new CopyOnWriteArrayList<>();

    Stages(Log log, BooleanSupplier mayWork, Runnable afterWork) {
        this.log = log;
        this.mayWork = mayWork;
        this.afterWork = afterWork;
    }

    /** A stage to which an item that comes twice is one piece of work. */
    <T> Batches<T> distinct(String name, Duration lull) {
        return add(new Batches<>(name, lull, new LinkedHashSet<>()));
    }

    /** A stage that gets every item, in order. */
    <T> Batches<T> ordered(String name, Duration lull) {
        return add(new Batches<>(name, lull, new ArrayList<>()));
    }

    /** Does the work for each batch as a whole. */
    <T> void all(Batches<T> stage, List<Multi<T>> sources, Consumer<List<T>> work) {
        run(stage, sources, batch -> retried(stage, () -> work.accept(batch)));
    }

    /** Does the work for each item, so that one that fails is all that is tried again. */
    <T> void each(Batches<T> stage, List<Multi<T>> sources, Consumer<T> work) {
        run(stage, sources, batch -> {
            Multi<T> items = Multi.createFrom().iterable(batch);
            return items.call(item -> retried(stage, () -> work.accept(item)))
                    .collect()
                    .last();
        });
    }

    /** For work that is a pipeline of its own. */
    <T> void run(Batches<T> stage, List<Multi<T>> sources, Function<List<T>, Uni<?>> work) {
        Function<List<T>, Uni<?>> permitted =
                batch -> mayWork.getAsBoolean() ? work.apply(batch).eventually(afterWork) : nothing;
        subscribe(stage.name, stage.of(sources).call(permitted), _ -> {});
    }

    /** For work that is tried once, and does not count as activity. */
    <T> void idly(Batches<T> stage, Multi<T> source, Runnable work) {
        subscribe(stage.name, stage.of(List.of(source)).call(() -> logged(stage, nothing.invoke(work))), _ -> {});
    }

    <T> void subscribe(String name, Multi<T> stream, Consumer<T> subscriber) {
        subscriptions.add(stream.subscribe().with(subscriber, failure -> log.failure(name, failure)));
    }

    @Override
    public void close() {
        subscriptions.forEach(Cancellable::cancel);
        stages.forEach(Batches::close);
    }

    /** For a process that goes on after the service has stopped. */
    void awaitTermination() {
        stages.forEach(stage -> stage.thread.close());
    }

    private Uni<Void> retried(Batches<?> stage, Runnable work) {
        var retry = nothing.invoke(work).onFailure().retry().withExecutor(stage.thread);
        return logged(stage, retry.withBackOff(FIRST_RETRY, LONGEST_RETRY).atMost(RETRIES));
    }

    private Uni<Void> logged(Batches<?> stage, Uni<Void> work) {
        return work.onFailure()
                .invoke(failure -> log.failure(stage.name, failure))
                .onFailure()
                .recoverWithNull();
    }

    private <T> Batches<T> add(Batches<T> stage) {
        stages.add(stage);
        return stage;
    }
}
