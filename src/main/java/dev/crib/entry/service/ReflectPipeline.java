package dev.crib.entry.service;

import static java.util.Objects.requireNonNull;

import dev.crib.app.Reflecting;
import dev.crib.feature.reflect.Learned;
import dev.crib.memory.store.Workplace;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Projects flow into calls of the model, one at a time, until all is read or the day's tokens are spent. What was
 * learned is told once a project's stream ends, even if it fails.
 *
 * @param settle returns once the index holds all that has happened
 */
record ReflectPipeline(Reflecting reflecting, Runnable settle) {
    Uni<Void> run() {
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
