package dev.crib.app;

import dev.crib.base.system.Io;
import dev.crib.base.system.Problems;
import dev.crib.feature.notes.Tidy;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Index;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Transaction;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The work that nobody asks for. */
public record Housekeeping(
        NoteStore store,
        Index index,
        Sessions sessions,
        Memories memories,
        Briefings briefings,
        Tidy tidy,

        Problems problems) {
    private static final Duration RECENT = Duration.ofDays(14);

    public void capture(LiveSession session, int every) {
        if (every > 0) sessions.recorder().afterTurn(session, every);
    }

    public boolean isLive(LiveSession session) {
        return sessions.live().get(session.id()).isPresent();
    }

    public void reconcile() {
        index.reconcile();
    }

    /** Completes sessions that are over, and finds whatever events have missed and any damage to the index. */
    public void scan() {
        sessions.sweep();
        index.verify();
    }

    /** Says whether there was anything to merge. */
    public boolean compactIndex() {
        return index.compact();
    }

    /** What it works out is remembered, so the session that starts next does not wait for it. */
    public void prepareBriefing(Workplace place) {
        if (!Files.isDirectory(place.root())) return;
        memories.settleBranches(place);
        briefings.prepare(memories.at(place));
    }

    /** The checkouts of the projects that have been worked on lately. */
    public List<Workplace> recentPlaces() {
        Filter recent = Filter.LIVE.since(store.now().minus(RECENT).truncatedTo(ChronoUnit.DAYS));
        return sessions.locator().known().stream()
                .filter(place -> index.catalog().count(recent.scope(place.project())) > 0)
                .toList();
    }

    /** Whether a day has passed since the last {@link #tidyUp}. */
    public boolean isNewDay() {
        Instant tidied = Io.modified(store.layout().state("tidied"));
        return Duration.between(tidied, store.now()).abs().toDays() >= 1;
    }

    /** The lossless part of tidying. */
    public void tidyUp() {
        problems.track("tidy", "Notes could not be tidied", () -> {
            tidy.daily(index.catalog());
            sessions.edits().sweep();
            store.change(Transaction::deleteLeftovers);
            store.disk().scratch().write(store.layout().state("tidied"), "");
        });
    }
}
