package dev.crib.base.system;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Optional;

/** Something that is wrong. {@code fix} is there if mending it is safe. */
public record Finding(
        String check,
        String problem,
        String remedy,
        @JsonIgnore Optional<Runnable> fix) {
    public static Finding of(String check, String problem, String remedy) {
        return new Finding(check, problem, remedy, Optional.empty());
    }

    public static Finding fixable(String check, String problem, Runnable fix) {
        return new Finding(check, problem, "crib check --fix", Optional.of(fix));
    }
}
