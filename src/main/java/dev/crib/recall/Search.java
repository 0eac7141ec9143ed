package dev.crib.recall;

import dev.crib.disk.Io;
import dev.crib.index.Catalog;
import dev.crib.index.Filter;
import dev.crib.store.Confidence;
import java.util.List;
import java.util.Map;

/** Finds notes by fusing the score of each whole note with that of its best passage. */
public record Search(Catalog catalog, Confidence confidence) {
    /** Boosts can reorder near neighbours, so a few more are scored than were asked for. */
    private static final int SPARE = 8;

    /** For a person or Claude who asked: typos are forgiven, and quoted phrases must occur. */
    public List<Hit> find(String query, Filter filter, int limit) {
        return rank(query, filter, true, limit + SPARE).stream().limit(limit).toList();
    }

    /** The notes most like a text, which is taken literally. */
    public List<Hit> similar(String text, Filter filter, int limit) {
        return rank(text, filter, false, limit);
    }

    private List<Hit> rank(String text, Filter filter, boolean forgiving, int limit) {
        return Io.get(() -> {
            Question question = Question.of(text, catalog.reader(), forgiving);
            if (question.clues().isEmpty()) return List.of();
            return Tally.top(catalog, question, catalog.documents(filter, question.phrases()), limit).stream()
                    .map(match -> new Hit(catalog, question, match, confidence))
                    .map(hit -> Map.entry(hit, hit.score()))
                    .sorted(Map.Entry.<Hit, Double>comparingByValue().reversed())
                    .map(Map.Entry::getKey)
                    .toList();
        });
    }
}
