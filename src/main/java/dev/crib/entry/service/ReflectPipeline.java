package dev.crib.entry.service;

import static java.util.Objects.requireNonNull;

import dev.crib.app.Crib;
import dev.crib.app.Reflecting;
import dev.crib.base.system.Io;
import dev.crib.entry.service.Streams.Due;
import dev.crib.feature.reflect.Learned;
import dev.crib.memory.search.Change;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Workplace;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Projects flow into calls of the model, one at a time, until all is read or the day's tokens are spent. What was
 * learned is told once a project's stream ends, even if it fails.
 *
 * @param settle returns once the index holds all that has happened
 */
record ReflectPipeline(Crib crib, Reflecting reflecting, Runnable settle) {
    private static final Duration BEFORE_REFLECTING = Duration.ofSeconds(1);
    private static final Duration FIRST_RETRY = Duration.ofMinutes(10);

    /**
     * Runs when it is {@code due}, when a backfill brings old sessions, and when one of the {@code ticks} finds the
     * settings changed: the person may have just agreed.
     */
    void start(Stages stages, Feed<Due> due, Multi<Change> changes, Multi<Due> ticks) {
        Multi<Due> recorded = changes.filter(
                        change -> change.before().isEmpty() && change.note().kind() == Kind.SESSION)
                .map(_ -> Due.NOW);
        Multi<Long> settings = ticks.map(_ -> Io.fingerprint(crib.layout().config()));
        stages.subscribe("settings", settings.skip().repetitions(), _ -> due.emit(Due.NOW));
        Batches<Due> reflect = stages.distinct("reflect", BEFORE_REFLECTING);
        var patient =
                new Retrying("reflect", this::run, reflecting::mayWorkAgain, crib.log(), reflect.thread, FIRST_RETRY);
        stages.run(reflect, List.of(due.stream(), recorded), _ -> patient.run(due.stream()));
    }

    private Uni<Void> run() {
        return Multi.createFrom()
                .items(() -> reflecting.due().stream())
                .onItem()
                .transformToUniAndConcatenate(this::reflectOn)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<Void> reflectOn(Workplace place) {
        var total = new AtomicReference<>(Learned.NOTHING);
        Uni<Optional<Learned>> call =
                Uni.createFrom().voidItem().invoke(settle).map(_ -> reflecting.callUnasked(place));
        return call.repeat()
                .until(Optional::isEmpty)
                .map(Optional::orElseThrow)
                .invoke(learned -> total.accumulateAndGet(learned, Learned::plus))
                .onItem()
                .ignoreAsUni()
                .eventually(() -> reflecting.tell(place, requireNonNull(total.get())));
    }
}
