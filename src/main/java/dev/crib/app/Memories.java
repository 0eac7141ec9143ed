package dev.crib.app;

import dev.crib.agent.SessionId;
import dev.crib.base.system.Problems;
import dev.crib.feature.notes.Branches;
import dev.crib.feature.notes.DriftCheck;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Drift;
import dev.crib.memory.search.Index;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.ChangeSet;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Workplace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Opens the memory at a place, as the index has it now. */
record Memories(Index index, Feedback feedback, Branches branches, DriftCheck driftCheck, Problems problems) {
    Memory at(Workplace place) {
        return new Memory(index.catalog(), feedback.confidence(), place, List.of());
    }

    /** As it is once its branches are settled, for a reader, who moves nothing. */
    Memory asSettled(Workplace place) {
        Catalog catalog = index.catalog();
        return new Memory(catalog, feedback.confidence(), place, branches.unsettled(catalog, place));
    }

    /** Moves the notes of renamed and merged branches. Says whether there were any. */
    boolean settleBranches(Workplace place) {
        var changes = new ArrayList<ChangeSet>();
        problems.attempt(
                "drift",
                "Memory could not be checked against the repository",
                () -> changes.addAll(branches.settle(index.catalog(), place)));
        return !changes.isEmpty();
    }

    Drift drift(Memory memory, Optional<SessionId> session) {
        return driftCheck.of(memory, session);
    }
}
