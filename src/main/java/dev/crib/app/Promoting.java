package dev.crib.app;

import dev.crib.agent.AgentFiles;
import dev.crib.base.text.CribException;
import dev.crib.feature.notes.Promotions;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.Twins;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writing notes into the agent's instructions, and lifting them to every project. */
public record Promoting(Caller caller, Promotions promotions, AgentFiles agent) {
    /** {@code shared} are the notes that another project holds too. */
    public record Offer(List<Note> candidates, List<Twins> shared) {}

    /** A line, and the file that it is for. */
    public record Promotion(Note note, Path file, String text) {}

    public Offer offer(boolean onlyShared) {
        Memory memory = caller.memory();
        List<Twins> shared =
                Promotions.sharedWithOtherProjects(memory, caller.projects().ids());
        return new Offer(onlyShared ? List.of() : promotions.candidates(memory, memory.here()), shared);
    }

    /** {@code file} is "" for the project's instructions, or the person's own for a global note. */
    public Promotion plan(String id, String file) {
        Note note = caller.liveNote(id);
        return new Promotion(note, caller.resolve(file, () -> usualFile(note)), Promotions.text(note));
    }

    public void promote(Promotion promotion) {
        promotions.promote(promotion.note(), promotion.file());
    }

    public Note makeGlobal(String id) {
        Note note = caller.liveNote(id);
        Catalog catalog = caller.catalog();
        return caller.transact(tx -> Promotions.lift(tx, catalog, note));
    }

    private Path usualFile(Note note) {
        if (note.scope().isGlobal()) return agent.instructions();
        Workplace place = caller.place();
        if (!note.scope().equals(place.project()))
            throw new CribException(
                    note.id() + " belongs to " + note.scope() + ". Run this in that project, or give --file.");
        List<Path> files = agent.instructions(place.root());
        return files.stream().filter(Files::exists).findFirst().orElseGet(files::getFirst);
    }
}
