package dev.crib.agent;

import java.util.Locale;

/** What a guard makes of a call, with a reason that a person can read. */
public record Verdict(Level level, String reason) {
    public static final Verdict NONE = new Verdict(Level.OFF, "");

    /** What a guard does, mildest first. None of them allows. */
    public enum Level {
        OFF,
        WARN,
        ASK,
        DENY;

        public static Level of(String name) {
            return valueOf(name.toUpperCase(Locale.ROOT));
        }
    }

    public static Verdict of(Level level, String reason) {
        return level == Level.OFF ? NONE : new Verdict(level, "Crib: " + reason);
    }

    public boolean stops() {
        return level == Level.ASK || level == Level.DENY;
    }
}
