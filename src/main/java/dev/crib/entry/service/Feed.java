package dev.crib.entry.service;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.operators.multi.processors.BroadcastProcessor;

/** A hot stream that any thread may add to. Every subscriber has an item by the time that {@link #emit} returns. */
final class Feed<T> {
    private final BroadcastProcessor<T> subscribers = BroadcastProcessor.create();

    synchronized void emit(T item) {
        subscribers.onNext(item);
    }

    Multi<T> stream() {
        return subscribers;
    }
}
