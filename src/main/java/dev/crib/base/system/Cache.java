package dev.crib.base.system;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.function.Supplier;

/** Keeps the answers that are asked for most, and never state. Each type of key must go with one type of value. */
public final class Cache {
    private static final int MOST = 200;

    private final com.github.benmanes.caffeine.cache.Cache<Object, Object> answers =
            Caffeine.newBuilder().maximumSize(MOST).executor(Runnable::run).build();

    /** The work may itself use the cache, so it runs outside it. */
    @SuppressWarnings("unchecked")
    public <T> T get(Object key, Supplier<T> work) {
        Object known = answers.getIfPresent(key);
        if (known != null) return (T) known;
        T value = work.get();
        answers.put(key, value);
        return value;
    }
}
