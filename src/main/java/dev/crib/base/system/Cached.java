package dev.crib.base.system;

import java.nio.file.Path;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a file parses to, parsed again only when the file has changed. */
public final class Cached<T> {
    private record Version<T>(long fingerprint, T value) {}

    private final LongSupplier fingerprint;
    private final Supplier<T> parser;
    private volatile @Nullable Version<T> last;

    public Cached(LongSupplier fingerprint, Supplier<T> parser) {
        this.fingerprint = fingerprint;
        this.parser = parser;
    }

    public static <T> Cached<T> of(Path file, Supplier<T> parser) {
        return new Cached<>(() -> Io.fingerprint(file), parser);
    }

    public T get() {
        long now = fingerprint.getAsLong();
        Version<T> version = last;
        if (version == null || version.fingerprint() != now) {
            version = new Version<>(now, parser.get());
            last = version;
        }
        return version.value();
    }
}
