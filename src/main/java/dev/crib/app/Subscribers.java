package dev.crib.app;

import dev.crib.agent.SessionId;
import dev.crib.base.system.Problems;
import dev.crib.base.text.CribException;
import dev.crib.feature.context.ContextState;
import dev.crib.feature.context.Notifier;
import dev.crib.feature.notes.CoreIndex;
import dev.crib.feature.notes.Forgetting;
import dev.crib.feature.notes.History;
import dev.crib.feature.notes.Promotions;
import dev.crib.memory.search.Change;
import dev.crib.memory.search.Index;
import dev.crib.memory.search.Sources;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What follows from a change. A failure is kept for the person, and thrown to whoever can try again. */
public record Subscribers(
        NoteStore store,
        Index index,
        Sources sources,
        Feedback feedback,
        Notifier notifier,
        Promotions promotions,
        Problems problems) {
    public void index(List<Path> files) {
        problems.track("index", "The index is out of date", () -> index.updateRepairing(files));
        // Feedback is no note, and so makes no change in the index; yet it can withdraw a promotion.
        Runnable prune = () -> promotions.prune(index::catalog, feedback::confidence);
        problems.attempt("promote", "Promoted notes could not be kept up to date", prune);
    }

    public void announce(List<Change> changes) {
        notifier.announce(changes);
    }

    public void keepHistory(List<Change> changes) {
        Runnable keep = () -> History.keep(store, index.catalog(), changes);
        problems.track("history", "A note's earlier version could not be kept", keep);
    }

    /** Brings up to date what is compiled from notes. */
    public void summarise(List<Change> changes) {
        problems.track("summaries", "A diary entry, report or core.md is out of date", () -> {
            Forgetting.strikeFromDigests(store, index.catalog(), changes);
            changes.stream()
                    .map(Change::note)
                    .filter(note -> Kind.KNOWLEDGE.contains(note.kind()))
                    .map(Note::scope)
                    .distinct()
                    .forEach(this::writeCore);
        });
    }

    /** The folders of the agent's own memory, which are indexed too. */
    public Map<Path, Scope> agentMemory() {
        return sources.foreign();
    }

    void writtenBy(SessionId session, Collection<Path> files) {
        ContextState.of(store, session, Optional.empty())
                .addOwn(files.stream().flatMap(file -> current(file).stream()));
    }

    void writeCore(Scope scope) {
        CoreIndex.write(store, index.catalog(), feedback.confidence(), scope);
    }

    /** The note at this path, unless it is an earlier version. The index reports a file that cannot be read. */
    private Optional<Note> current(Path file) {
        Optional<NoteLocation> place = sources.place(file).filter(location -> location.shelf() != Shelf.REPLACED);
        try {
            return place.flatMap(location -> NoteStore.read(file, location));
        } catch (CribException _) {
            return Optional.empty();
        }
    }
}
