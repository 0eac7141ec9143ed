package dev.crib.memory.store;

/** Who wrote a note's present words, which sets how far it is trusted at first. */
public enum Origin {
    PERSON("a person", 0.7),
    TEAMMATE("a teammate", 0.6),
    MODEL("Claude", 0.6),
    DISTILLER("a model's reading of past sessions", 0.6),
    TOOL("tool output", 0.5);
    public final String description;
    final double trust;

    Origin(String description, double trust) {
        this.description = description;
        this.trust = trust;
    }
}
