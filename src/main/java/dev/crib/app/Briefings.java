package dev.crib.app;

import dev.crib.agent.AgentFiles;
import dev.crib.agent.SessionId;
import dev.crib.base.system.Config;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Briefing;
import dev.crib.feature.context.ContextState;
import dev.crib.feature.context.Message;
import dev.crib.feature.context.Reminder;
import dev.crib.feature.guard.RuleGuards;
import dev.crib.feature.notes.Promotions;
import dev.crib.feature.report.Health;
import dev.crib.feature.report.ProjectDraft;
import dev.crib.feature.sync.RemoteConfig;
import dev.crib.memory.search.Drift;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Summary;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes a briefing, with what waits for the person from each feature. */
record Briefings(
        NoteStore store,
        Supplier<Config> config,
        Memories memories,
        AgentFiles agent,
        RuleGuards guards,
        Promotions promotions) {
    private static final int NEW_FOR_DAYS = 7;

    /** {@code compacted} is the session's own work, after a compaction. */
    Message write(
            Memory memory,
            Config settings,
            ContextState context,
            Optional<SessionId> session,
            Optional<Summary> compacted) {
        Drift drift = memories.drift(memory, session);
        List<Reminder> reminders = Stream.of(
                        new Reminder("sync", sync()),
                        new Reminder("rebuild", rebuild(memory, drift)),
                        new Reminder("enforce", hardRule(memory)),
                        new Reminder("promote", promotable(memory)))
                .filter(reminder -> !reminder.text().isEmpty())
                .toList();
        return new Briefing(memory, drift, settings, context, session, compacted, reminders).write();
    }

    void prepare(Memory memory) {
        write(memory, config.get(), ContextState.blank(store), Optional.empty(), Optional.empty());
    }

    private String sync() {
        RemoteConfig remote = RemoteConfig.read(store.layout());
        if (remote.keepsFailing()) return "Sync keeps failing: " + Text.clip(remote.lastError(), 240);
        if (remote.held().isEmpty()) return "";
        return "Waiting for `crib sync accept`: " + Text.count(remote.held().size(), "change")
                + " from another machine.";
    }

    private String rebuild(Memory memory, Drift drift) {
        int health = Health.of(memory, drift).score();
        if (health >= Health.POOR || !new ProjectDraft(memory.place(), agent).hasSources()) return "";
        boolean blank = memory.catalog().count(memory.project()) == 0;
        return (blank ? "Crib knows nothing of this project yet" : "Memory health is " + health + " of 10")
                + "; `crib rebuild` drafts notes from the repository.";
    }

    private String hardRule(Memory memory) {
        return memory.recurringMistakes().stream()
                .filter(note -> note.kind() != Kind.LESSON && !guards.enforces(note))
                .findFirst()
                .map(note -> "Rule " + note.id() + " keeps being missed, and could be enforced (`crib rules`).")
                .orElse("");
    }

    private String promotable(Memory memory) {
        long count = promotions.candidates(memory, memory.mostOften(memory.here(), Feedback.Signal.REINFORCED)).stream()
                .map(note -> memory.confidence().eventsOf(note).getLast().time())
                .filter(latest -> Dates.daysBetween(latest, memory.now()) < NEW_FOR_DAYS)
                .count();
        if (count == 0) return "";
        return "Trusted enough for " + Io.name(agent.instructions()) + ": " + Text.count(count, "note")
                + " (`crib promote`).";
    }
}
