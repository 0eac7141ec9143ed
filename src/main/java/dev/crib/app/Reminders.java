package dev.crib.app;

import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Reminder;
import dev.crib.feature.report.Health;
import dev.crib.feature.report.ProjectDraft;
import dev.crib.feature.report.Reflection;
import dev.crib.feature.sync.RemoteConfig;
import dev.crib.feature.sync.Sync;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Workplace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers from the features what waits for the person, for the briefing. */
record Reminders(Crib crib, Workplace site) {
    private static final int NEW_FOR_DAYS = 7;

    List<Reminder> all(List<Note> recurring, ProjectStatus standing) {
        return Stream.of(sync(), rebuild(standing), hardRule(recurring), promotable(), reflection())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Reminder> rebuild(ProjectStatus standing) {
        int health = standing.health().score();
        if (health >= Health.POOR || !ProjectDraft.hasSources(site.root())) return Optional.empty();
        boolean unknown = crib.index.catalog().count(Filter.LIVE.scope(site.project())) == 0;
        return Optional.of(new Reminder(
                "rebuild",
                (unknown ? "Crib knows nothing of this project yet" : "Memory health is " + health + " of 10")
                        + "; `crib rebuild` drafts notes from the repository."));
    }

    private Optional<Reminder> sync() {
        var link = new RemoteConfig(crib.layout);
        if (link.failures() >= Sync.FAILURES_WORTH_TELLING)
            return Optional.of(new Reminder("sync", "Sync keeps failing: " + Text.clip(link.lastError(), 240)));
        int held = link.held().size();
        return Optional.of(new Reminder(
                        "sync",
                        "Waiting for `crib sync accept`: " + Text.count(held, "change") + " from another machine."))
                .filter(_ -> held > 0);
    }

    private Optional<Reminder> hardRule(List<Note> recurring) {
        return recurring.stream()
                .filter(note -> note.kind() != Kind.LESSON && !crib.hardRules.enforces(note))
                .findFirst()
                .map(note -> new Reminder(
                        "enforce", "Rule " + note.id() + " keeps being missed, and could be enforced (`crib rules`)."));
    }

    private Optional<Reminder> promotable() {
        Confidence confidence = crib.confidence();
        Stream<Note> recent = crib
                .index
                .catalog()
                .notes(
                        Filter.LIVE
                                .scopes(site.scopes())
                                .ids(confidence.mostOften(Set.of(Feedback.Signal.REINFORCED), 40)),
                        40)
                .stream()
                .filter(note ->
                        Dates.daysSince(confidence.eventsOf(note).getLast().time()) < NEW_FOR_DAYS);
        int count = crib.promotions.candidates(recent, confidence).size();
        return Optional.of(new Reminder(
                        "promote", "Trusted enough for CLAUDE.md: " + Text.count(count, "note") + " (`crib promote`)."))
                .filter(_ -> count > 0);
    }

    private Optional<Reminder> reflection() {
        return Optional.of(new Reminder("reflect", "A weekly review is due (/reflect)."))
                .filter(_ -> new Reflection(crib.notebook(), site, crib.hardRules::enforces).isDue());
    }
}
