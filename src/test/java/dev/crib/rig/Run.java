package dev.crib.rig;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;

/** A finished command. */
public record Run(int exit, String out, String err) {
    public Run succeeded() {
        assertThat(exit)
                .as("exit code of a run that printed:%n%s%n%s", out, err)
                .isZero();
        return this;
    }

    public String failure(int expected) {
        assertThat(exit)
                .as("exit code of a run that printed:%n%s%n%s", out, err)
                .isEqualTo(expected);
        return err;
    }

    public JsonNode json() {
        return Io.get(() -> Json.MAPPER.readTree(succeeded().out.isEmpty() ? "{}" : out));
    }

    /** What a hook told the model. */
    public String context() {
        return json().path("hookSpecificOutput").path("additionalContext").asText();
    }

    public String decision() {
        return json().path("hookSpecificOutput").path("permissionDecision").asText();
    }
}
