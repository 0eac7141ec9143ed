package dev.crib.app;

import dev.crib.briefing.Briefing.Reminder;
import dev.crib.index.Filter;
import dev.crib.project.Site;
import dev.crib.store.Confidence;
import dev.crib.store.Note;
import dev.crib.text.Dates;
import dev.crib.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gathers from the features what waits for the person, for the briefing. */
public record Reminders(Crib crib) {
    private static final int NEW_FOR_DAYS = 7;

    public List<Reminder> at(Site site) {
        return Stream.of(promotable(site)).flatMap(Optional::stream).toList();
    }

    private Optional<Reminder> promotable(Site site) {
        Confidence confidence = crib.confidence();
        Stream<Note> recent = crib
                .index
                .catalog()
                .notes(Filter.LIVE.scopes(site.scopes()).ids(confidence.mostReinforced(40)), 40)
                .stream()
                .filter(note ->
                        Dates.daysSince(confidence.eventsOf(note).getLast().time()) < NEW_FOR_DAYS);
        int count = crib.promotions.candidates(recent, confidence).size();
        return Optional.of(new Reminder(
                        "promote", "Trusted enough for CLAUDE.md: " + Text.count(count, "note") + " (`crib promote`)."))
                .filter(_ -> count > 0);
    }
}
