package dev.crib.app;

import dev.crib.feature.capture.Habits;
import dev.crib.feature.guard.RuleGuards;
import dev.crib.feature.report.Reflection;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;

/** Reviews a project's week, for the person who asks and for the service. */
record Reflections(NoteStore store, RuleGuards guards) {
    boolean isDue(Memory memory) {
        return new Reflection(memory, guards::enforces).isDue();
    }

    Note write(Memory memory, boolean draft) {
        var habits = Habits.detect(store, memory.catalog(), memory.place().project());
        return new Reflection(memory, guards::enforces).write(store, habits, draft);
    }
}
