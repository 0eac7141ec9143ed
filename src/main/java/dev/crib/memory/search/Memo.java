package dev.crib.memory.search;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Keeps a bounded number of answers. Each type of key must go with one type of value. */
final class Memo {
    private static final int MOST = 200;

    private final Map<Object, Object> answers = new ConcurrentHashMap<>();

    @SuppressWarnings("unchecked")
    <T> T get(Object key, Supplier<T> work) {
        Object known = answers.get(key);
        if (known != null) return (T) known;
        if (answers.size() > MOST) answers.clear();
        T value = work.get();
        answers.put(key, value);
        return value;
    }
}
