package dev.crib.memory.store;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a note is. */
public enum Kind {
    FACT,
    PREFERENCE,
    DECISION,
    TODO,
    LESSON,
    CORRECTION,
    RULE,
    HANDOFF,
    STATE,
    SESSION,
    DIARY,
    REPORT;

    /** The kinds that state something lasting, as opposed to recording work. */
    public static final Set<Kind> KNOWLEDGE = Set.of(FACT, PREFERENCE, DECISION, LESSON, CORRECTION, RULE);

    /** Those in which the person says how work is to be done. */
    public static final Set<Kind> BINDING = Set.of(PREFERENCE, DECISION, CORRECTION, RULE);

    /** Those whose open todos count. Sessions and handoffs list what was open at one moment. */
    public static final Set<Kind> KEPT_CURRENT = Set.of(FACT, PREFERENCE, DECISION, LESSON, CORRECTION, RULE, TODO);

    /** Those that Crib compiles from other notes, a line for each. */
    public static final Set<Kind> DIGESTS = Set.of(DIARY, REPORT);

    public static Optional<Kind> parse(String name) {
        String word = name.strip();
        return Arrays.stream(values())
                .filter(kind -> word.equalsIgnoreCase(kind.name()) || word.equalsIgnoreCase(kind.name() + "s"))
                .findFirst();
    }

    public static Kind named(String name) {
        return parse(name).orElseThrow(() -> new CribException(notAKind(name)));
    }

    public static String notAKind(String name) {
        return "\"" + name + "\" is not a kind. Use one of " + List.of(values()) + ".";
    }

    public String folder() {
        return switch (this) {
            case HANDOFF -> "handoffs";
            case SESSION -> "sessions";
            case DIARY, REPORT -> "diary";
            default -> "notes";
        };
    }

    @Override
    public String toString() {
        return Text.lower(name());
    }
}
