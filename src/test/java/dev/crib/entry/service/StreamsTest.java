package dev.crib.entry.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Log;
import dev.crib.base.text.CribException;
import io.smallrye.mutiny.Uni;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The operators that the service's streams are made of. */
class StreamsTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    @TempDir
    Path store;

    private final Feed<Integer> feed = new Feed<>();
    private final List<Integer> done = new CopyOnWriteArrayList<>();
    private Log log;
    private Stages stages;

    @BeforeEach
    void start() {
        log = new Log(new Layout(store));
        stages = new Stages(log, () -> true, () -> {});
    }

    @AfterEach
    void stop() {
        stages.close();
        stages.awaitTermination();
    }

    @Test
    void everySubscriberGetsEveryItemInOrder() {
        var other = new CopyOnWriteArrayList<Integer>();
        Batches<Integer> first = stages.ordered("first", LONG);
        Batches<Integer> second = stages.distinct("second", LONG);
        stages.all(first, List.of(feed.stream()), done::addAll);
        stages.each(second, List.of(feed.stream()), other::add);
        Stream.of(1, 2, 1, 3).forEach(feed::emit);
        first.flush(LONG);
        second.flush(LONG);
        assertThat(done).containsExactly(1, 2, 1, 3);
        assertThat(other).containsExactly(1, 2, 3);
    }

    @Test
    void aFailedBatchIsRetried() {
        var failures = new AtomicInteger(2);
        Batches<Integer> stage = stages.distinct("test", Duration.ofMillis(1));
        stages.all(stage, List.of(feed.stream()), batch -> {
            if (failures.getAndDecrement() > 0) throw new CribException("Not yet");
            done.addAll(batch);
        });
        IntStream.range(0, 1000).forEach(feed::emit);
        stage.flush(LONG);
        assertThat(done).isEqualTo(IntStream.range(0, 1000).boxed().toList());
        assertThat(logged()).isEmpty();
    }

    @Test
    void anItemThatKeepsFailingIsLoggedAndTheStreamGoesOn() {
        Batches<Integer> stage = stages.distinct("test", LONG);
        stages.each(stage, List.of(feed.stream()), item -> {
            if (item == 1) throw new CribException("Never");
            done.add(item);
        });
        Stream.of(1, 2).forEach(feed::emit);
        stage.flush(LONG);
        feed.emit(3);
        stage.flush(LONG);
        assertThat(done).containsExactly(2, 3);
        assertThat(logged()).containsExactly("test failed: Never");
    }

    @Test
    void aHookDoesNotWaitForWorkThatIsStuck() {
        var stuck = new CompletableFuture<Boolean>();
        Batches<Integer> stage = stages.distinct("test", LONG);
        stages.all(stage, List.of(feed.stream()), _ -> stuck.join());
        feed.emit(1);
        stage.flush(Duration.ofMillis(10));
        assertThat(stage.backlog()).isOne();
        stuck.complete(true);
        stage.flush(LONG);
        assertThat(stage.backlog()).isZero();
    }

    @Test
    void aSyncIsRetriedUntilItWorks() {
        var attempts = new AtomicInteger();
        sync(
                        () -> attempts.incrementAndGet() < 3
                                ? Uni.createFrom().failure(new CribException("Offline"))
                                : Uni.createFrom().voidItem(),
                        () -> false,
                        Duration.ofMillis(5))
                .await()
                .atMost(LONG);
        assertThat(attempts).hasValue(3);
        assertThat(logged()).containsExactly("sync failed: Offline", "sync failed: Offline");
    }

    @Test
    void aSyncThatThePersonHasMendedEndsTheBackOff() {
        var mended = new AtomicBoolean();
        CompletableFuture<Void> over = sync(
                        () -> Uni.createFrom().failure(new CribException("Offline")), mended::get, Duration.ofHours(1))
                .subscribeAsCompletionStage();
        feed.emit(1);
        assertThat(over).isNotDone();
        mended.set(true);
        feed.emit(2);
        assertThat(over).isCompleted();
        assertThat(logged()).containsExactly("sync failed: Offline");
    }

    private Uni<Void> sync(Supplier<Uni<Void>> attempt, BooleanSupplier mended, Duration firstRetry) {
        return new Retrying("sync", attempt, mended, log, stages.distinct("sync", LONG).thread, firstRetry)
                .run(feed.stream());
    }

    private List<String> logged() {
        return Io.text(log.file())
                .lines()
                .map(line -> line.substring(line.indexOf(' ') + 1))
                .toList();
    }
}
