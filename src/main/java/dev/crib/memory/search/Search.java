package dev.crib.memory.search;

import static java.util.Comparator.comparingDouble;

import dev.crib.base.system.Io;
import dev.crib.memory.store.Confidence;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/** Finds notes by fusing the score of each whole note with that of its best passage. */
public record Search(Catalog catalog, Confidence confidence) {
    /** Boosts can reorder near neighbours, so a few more are scored than were asked for. */
    private static final int SPARE = 8;

    /** For a person or Claude who asked: typos are forgiven, and quoted phrases must occur. */
    public List<Hit> find(String query, Filter filter, int limit) {
        return rank(query, List.of(filter), true, limit + SPARE).stream()
                .limit(limit)
                .toList();
    }

    /** The notes most like a text, which is taken literally: up to {@code limit} for each filter. */
    public List<Hit> similar(String text, List<Filter> filters, int limit) {
        return rank(text, filters, false, limit);
    }

    private List<Hit> rank(String text, List<Filter> filters, boolean forgiving, int limit) {
        Question question = Io.get(() -> Question.of(text, catalog.reader(), forgiving));
        if (question.clues().isEmpty()) return List.of();
        List<FixedBitSet> allowed = filters.stream()
                .map(filter -> catalog.documents(filter, question.phrases()))
                .toList();
        Tally tally = Io.get(() -> Tally.ofAll(catalog.reader(), question, allowed));
        // A long conversation is several blocks, and counts by its best.
        var seen = new HashSet<Path>();
        return allowed.stream()
                .flatMap(notes -> tally.top(notes, catalog.blockEnds(), limit + catalog.parts()).stream())
                .map(match -> new Hit(catalog, question, match, confidence))
                .sorted(comparingDouble(Hit::score).reversed())
                .filter(hit -> seen.add(hit.note().path()))
                .toList();
    }
}
