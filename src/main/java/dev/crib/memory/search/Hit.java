package dev.crib.memory.search;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import dev.crib.memory.search.Question.Clue;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteListing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A note that a search found. Its score is its text's, raised a little by confidence, recency and curation. */
public final class Hit {
    private final Catalog catalog;
    private final Question question;
    private final Tally.Match match;
    private final Note note;
    private final Map<String, Double> boosts;
    private final double score;

    Hit(Catalog catalog, Question question, Tally.Match match, Confidence confidence) {
        this.catalog = catalog;
        this.question = question;
        this.match = match;
        this.note = catalog.found(match.note());
        this.boosts = new TreeMap<>(Map.of(
                "confidence", 0.1 * confidence.of(note),
                "recency", 0.05 * Math.pow(0.5, Dates.daysBetween(note.updated(), confidence.now()) / 30),
                "curated", Kind.KNOWLEDGE.contains(note.kind()) && note.isLive() ? 0.1 : 0));
        this.score = textScore()
                * (1 + boosts.values().stream().mapToDouble(Double::doubleValue).sum());
    }

    public Note note() {
        return note;
    }

    public double score() {
        return score;
    }

    public Snippet snippet(int length) {
        String passage = match.passage() < match.note() ? catalog.passage(match.passage()) : note.title();
        return Snippet.of(passage, question, length);
    }

    /** The parts that add up to the score. */
    public Map<String, Double> breakdown() {
        var parts = new LinkedHashMap<String, Double>();
        for (Tally.Field field : Tally.NOTE_FIELDS) {
            double part = Io.get(() -> Tally.part(catalog.reader(), question, field, match.note()));
            parts.put(field.name(), part / question.weight());
        }
        parts.put(Documents.PASSAGE, match.best() / question.weight());
        boosts.forEach((name, boost) -> parts.put(name, boost * textScore()));
        return parts;
    }

    /** The hit for scripts. */
    public record Listing(
            @JsonUnwrapped NoteListing note,
            String snippet,
            double score,
            List<List<Integer>> highlights,
            Map<String, Double> breakdown) {}

    static {
        Stream.of(Listing.class, NoteListing.class, Double.class, Integer.class).forEach(Json::prepare);
    }

    public Listing listing() {
        Snippet snippet = snippet(240);
        Map<String, Double> parts = breakdown();
        parts.replaceAll((_, value) -> rounded(value));
        Stream<List<Integer>> highlights = snippet.highlights().stream().map(span -> List.of(span.start(), span.end()));
        return new Listing(note.listing(), snippet.text(), rounded(score), highlights.toList(), parts);
    }

    /** How much of the question it holds, and by which words. */
    public String reason() {
        Stream<String> terms = Question.specific(matched()).limit(8).map(Clue::term);
        return Math.round(100 * coverage()) + "% of the prompt: " + terms.collect(joining(" "));
    }

    Question question() {
        return question;
    }

    /** The clues that its best passage holds. */
    List<Clue> matched() {
        return question.among(match.clues());
    }

    /** How much of the question its best passage holds, from 0 to 1. */
    double coverage() {
        return matched().stream().mapToDouble(Clue::weight).sum() / question.weight();
    }

    double textScore() {
        return match.score() / question.weight();
    }

    private static double rounded(double value) {
        return Math.round(value * 1000) / 1000.0;
    }
}
