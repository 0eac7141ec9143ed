package dev.crib.app;

import java.util.Optional;

/** Something that is wrong. {@code fix} is there if mending it is safe. */
public record Finding(String check, String problem, String remedy, Optional<Runnable> fix) {
    static Finding of(String check, String problem, String remedy) {
        return new Finding(check, problem, remedy, Optional.empty());
    }

    static Finding fixable(String check, String problem, Runnable fix) {
        return new Finding(check, problem, "crib check --fix", Optional.of(fix));
    }
}
