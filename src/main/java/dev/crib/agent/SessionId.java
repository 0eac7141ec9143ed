package dev.crib.agent;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Optional;
import java.util.regex.Pattern;

/** An agent's name for one conversation. It is safe as a file's name. */
public record SessionId(@JsonValue String value) {
    private static final Pattern SAFE = Pattern.compile("[A-Za-z0-9][\\w.-]{0,127}");

    public static Optional<SessionId> parse(String text) {
        return SAFE.matcher(text).matches() ? Optional.of(new SessionId(text)) : Optional.empty();
    }

    /** How a session is named to an agent. */
    public String start() {
        return value.substring(0, Math.min(8, value.length()));
    }

    @Override
    public String toString() {
        return value;
    }
}
