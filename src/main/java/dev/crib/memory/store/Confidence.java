package dev.crib.memory.store;

import dev.crib.base.text.Dates;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** How far notes can be trusted: a pure function of a note, its feedback and the clock. */
public record Confidence(Map<String, List<Feedback.Event>> events) {
    /** Below this, a note leaves the briefing and is listed for review. */
    public static final double LOW = 0.3;
    /** From this up, a note is offered for CLAUDE.md. */
    public static final double HIGH = 0.8;

    private static final double HALF_LIFE_DAYS = 365;
    private static final int USES_THAT_COUNT = 5;

    public double of(Note note) {
        boolean lasting = note.kind() == Kind.DECISION
                || note.kind() == Kind.RULE
                || note.place().isMe();
        Instant confirmed =
                note.content().time("checked").filter(note.updated()::isBefore).orElse(note.updated());
        for (Feedback.Event event : eventsOf(note)) {
            if (event.signal() != Feedback.Signal.WEAKENED && event.time().isAfter(confirmed)) confirmed = event.time();
        }
        return Math.round(
                        earned(note) * (lasting ? 1 : Math.pow(0.5, Dates.daysSince(confirmed) / HALF_LIFE_DAYS)) * 100)
                / 100.0;
    }

    /** Whether it may be told when its own trigger fires. That shows it to be current, so its age does not count. */
    public boolean holdsWhenTriggered(Note note) {
        return !note.isCandidate() && earned(note) >= LOW;
    }

    private double earned(Note note) {
        double value = initial(note);
        int uses = 0;
        for (Feedback.Event event : eventsOf(note)) {
            value = switch (event.signal()) {
                case REINFORCED -> value + (1 - value) * 0.4;
                case WEAKENED -> value * 0.6;
                case USED, SEEN -> ++uses <= USES_THAT_COUNT ? value + (1 - value) * 0.03 : value;
                case MISSED -> value;
            };
        }
        return value;
    }

    public List<Feedback.Event> eventsOf(Note note) {
        return events.getOrDefault(note.id(), List.of());
    }

    /** When its failure was met, or its rule missed. */
    public Stream<Instant> mistakes(Note note) {
        return eventsOf(note).stream()
                .filter(event -> event.signal() == Feedback.Signal.MISSED || event.signal() == Feedback.Signal.SEEN)
                .map(Feedback.Event::time);
    }

    public long count(Note note, Feedback.Signal signal) {
        return eventsOf(note).stream().filter(event -> event.signal() == signal).count();
    }

    /** The ids of the notes with the most of these signals. */
    public List<String> mostOften(Set<Feedback.Signal> signals, int limit) {
        return events.entrySet().stream()
                .map(note -> Map.entry(
                        note.getKey(),
                        note.getValue().stream()
                                .filter(event -> signals.contains(event.signal()))
                                .count()))
                .filter(note -> note.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(limit)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Whether Claude may be told of it without asking. */
    public boolean isTrusted(Note note) {
        return !note.isCandidate() && (!Kind.KNOWLEDGE.contains(note.kind()) || of(note) >= LOW);
    }

    private static double initial(Note note) {
        String stated = note.content().text("confidence").replace(',', '.');
        if (!stated.isEmpty() && stated.matches("\\d*\\.?\\d+ ?%?")) {
            double number = Double.parseDouble(stated.replace("%", ""));
            return Math.clamp(number > 1 || stated.endsWith("%") ? number / 100 : number, 0, 1);
        }
        return switch (note.origin()) {
            case "person" -> 0.7;
            case "model" -> 0.6;
            default -> 0.5;
        };
    }
}
