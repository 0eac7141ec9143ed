package dev.crib.memory.store;

import static java.util.Comparator.comparingInt;

import dev.crib.base.text.Dates;
import dev.crib.memory.store.Feedback.Event;
import dev.crib.memory.store.Feedback.Signal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** How far notes can be trusted: a pure function of a note, its feedback and the clock. */
public final class Confidence {
    /** Below this, a note leaves the briefing and is listed for review. */
    public static final double LOW = 0.3;

    /** From this up, a note is offered for CLAUDE.md. */
    public static final double HIGH = 0.8;

    private static final double HALF_LIFE_DAYS = 365;
    private static final int USES_THAT_COUNT = 5;

    private final Map<NoteId, List<Event>> events;
    private final Supplier<Instant> clock;

    Confidence(Map<NoteId, List<Event>> events, Supplier<Instant> clock) {
        this.events = events;
        this.clock = clock;
    }

    public Instant now() {
        return clock.get();
    }

    public double of(Note note) {
        Instant confirmed =
                note.get(Keys.CHECKED).filter(note.updated()::isBefore).orElse(note.updated());
        for (Event event : eventsOf(note)) {
            if (event.signal() != Signal.WEAKENED && event.time().isAfter(confirmed)) confirmed = event.time();
        }
        boolean lasting = note.kind() == Kind.DECISION || note.kind() == Kind.RULE || note.isProfile();
        double freshness = lasting ? 1 : Math.pow(0.5, Dates.daysBetween(confirmed, now()) / HALF_LIFE_DAYS);
        return Math.round(earned(note) * freshness * 100) / 100.0;
    }

    /** Whether it may be told when its own trigger fires. That shows it to be current, so its age does not count. */
    public boolean holdsWhenTriggered(Note note) {
        return !note.isCandidate() && earned(note) >= LOW;
    }

    private double earned(Note note) {
        double value = initial(note);
        int uses = 0;
        for (Event event : eventsOf(note)) {
            value = switch (event.signal()) {
                case REINFORCED -> value + (1 - value) * 0.4;
                case WEAKENED -> value * 0.6;
                case USED, SEEN -> ++uses <= USES_THAT_COUNT ? value + (1 - value) * 0.03 : value;
                case MISSED -> value;
            };
        }
        return value;
    }

    public List<Event> eventsOf(Note note) {
        return eventsOf(note.id());
    }

    List<Event> eventsOf(NoteId note) {
        return events.getOrDefault(note, List.of());
    }

    /** With the misses that it was imported with. */
    public long misses(Note note) {
        String imported = note.get(Keys.MISSED);
        return count(note, Signal.MISSED) + (imported.matches("\\d{1,9}") ? Long.parseLong(imported) : 0);
    }

    /** When its failure was met, or its rule missed. */
    public Stream<Instant> mistakes(Note note) {
        return eventsOf(note).stream()
                .filter(event -> event.signal() == Signal.MISSED || event.signal() == Signal.SEEN)
                .map(Event::time);
    }

    public long count(Note note, Signal signal) {
        return eventsOf(note).stream().filter(event -> event.signal() == signal).count();
    }

    /** The ids of the notes with any of these signals, those with the most first. */
    public List<NoteId> mostOften(Set<Signal> signals) {
        var counts = new LinkedHashMap<NoteId, Integer>();
        events.values().stream()
                .flatMap(List::stream)
                .filter(event -> signals.contains(event.signal()))
                .forEach(event -> counts.merge(event.note(), 1, Integer::sum));
        return counts.keySet().stream()
                .sorted(comparingInt(id -> -counts.getOrDefault(id, 0)))
                .toList();
    }

    /** Whether an agent may be told of it without asking. */
    public boolean isTrusted(Note note) {
        return !note.isCandidate() && (!Kind.KNOWLEDGE.contains(note.kind()) || of(note) >= LOW);
    }

    private static double initial(Note note) {
        String stated = note.get(Keys.CONFIDENCE).replace(',', '.');
        if (!stated.isEmpty() && stated.matches("\\d*\\.?\\d+ ?%?")) {
            double number = Double.parseDouble(stated.replace("%", ""));
            return Math.clamp(number > 1 || stated.endsWith("%") ? number / 100 : number, 0, 1);
        }
        return note.provenance().origin().trust;
    }
}
