package dev.crib.memory.search;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Scope;
import java.util.List;
import java.util.Optional;

/** A project's note, and one of another project's that is about the same. Such a point might be global. */
public record Twins(@JsonValue Note own, Note other) {
    private static final int COMPARED = 3;

    public static Optional<Twins> of(Note note, Memory memory, List<Scope> projects) {
        List<Scope> others = projects.stream().filter(not(note.scope()::equals)).toList();
        Filter elsewhere = Memory.toldUnasked(Filter.LIVE.kinds(Kind.KNOWLEDGE)).scopes(others);
        if (memory.catalog().count(elsewhere) == 0) return Optional.empty();
        Similarity words = Similarity.of(note.lead());
        return memory.search().similar(note.lead(), List.of(elsewhere), COMPARED).stream()
                .map(Hit::note)
                .filter(other -> Text.isSame(other.text(), note.text())
                        || words.reaches(Similarity.RELATED, Similarity.of(other.lead())))
                .findFirst()
                .map(other -> new Twins(note, other));
    }
}
