package dev.crib.feature.report;

import static dev.crib.memory.search.Filter.Mark.CANDIDATE;
import static dev.crib.memory.search.Filter.Mark.DETECTED;
import static dev.crib.memory.search.Filter.Mark.FOREIGN;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Drift;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.search.WorkState.Field;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** How useful a project's memory is, from 1 to 10. */
public record Health(List<Part> parts) {
    public static final int POOR = 5;

    /** {@code remedy} is "" if there is nothing to do. */
    public record Part(String name, int weight, int score, String reason, String remedy) {}

    public static Health of(Memory memory, Drift drift) {
        Catalog catalog = memory.catalog();
        Filter own = memory.project();
        return new Health(List.of(
                freshness(memory, drift),
                relevance(catalog, own, drift),
                completeness(catalog, own),
                actionability(memory.state())));
    }

    public int score() {
        return (int) Math.round(
                parts.stream().mapToInt(part -> part.weight() * part.score()).sum() / 10.0);
    }

    private record Rating(int score, String reason, String remedy) {}

    /** For scripts: the score, and each part by its name. */
    @JsonValue
    Map<String, Object> listing() {
        var listing = new LinkedHashMap<String, Object>(Map.of("score", score()));
        parts.forEach(part -> listing.put(part.name(), new Rating(part.score(), part.reason(), part.remedy())));
        return listing;
    }

    private static Part freshness(Memory memory, Drift drift) {
        List<Note> latest = memory.catalog().notes(memory.project(), 1);
        if (latest.isEmpty()) return part("freshness", 3, 1, "nothing is recorded", "`crib rebuild`");
        long days = (long) Dates.daysBetween(latest.getFirst().updated(), memory.now());
        int commits = drift.since().commits().size();
        String reason = "last written " + Text.count(days, "day") + " ago, " + Text.count(commits, "commit")
                + " since the last session";
        return part("freshness", 3, 10 - days / 4.0 - commits / 25.0, reason, "`crib rebuild`");
    }

    private static Part relevance(Catalog catalog, Filter own, Drift drift) {
        int notes = catalog.count(own.kinds(Kind.KEPT_CURRENT).without(FOREIGN, DETECTED));
        if (catalog.count(own) == 0) return part("relevance", 3, 1, "nothing is recorded", "`crib rebuild`");
        int stale = drift.flags().size();
        String reason = stale + " of " + Text.count(notes, "note") + " name something that is gone";
        double score = 10 - 18.0 * stale / Math.max(notes, 2);
        return part("relevance", 3, score, reason, "`crib save --id ID` or `crib forget ID`");
    }

    private static Part completeness(Catalog catalog, Filter own) {
        List<String> lacking = Stream.of(
                        Set.of(Kind.FACT),
                        Set.of(Kind.DECISION),
                        Set.of(Kind.SESSION),
                        EnumSet.of(Kind.PREFERENCE, Kind.LESSON, Kind.RULE))
                .filter(kinds -> catalog.count(own.kinds(kinds).without(CANDIDATE)) == 0)
                .map(kinds -> kinds.stream().map(Kind::toString).collect(joining(" or ")))
                .toList();
        String reason = lacking.isEmpty()
                ? "it has facts, decisions, sessions and conventions"
                : "no " + String.join("; no ", lacking);
        return part("completeness", 2, 10 - 2.25 * lacking.size(), reason, "`crib rebuild`, `crib save --kind KIND`");
    }

    private static Part actionability(WorkState state) {
        boolean task = !state.get(Field.TASK).isEmpty();
        boolean next = !state.get(Field.NEXT).isEmpty();
        int score =
                1 + (task ? 3 : 0) + (next ? 5 : 0) + state.get(Field.STATUS).size();
        String unknown = task ? "the task is known, and the next step is not" : "no task is known";
        return part("actionability", 2, score, next ? "the next step is known" : unknown, "`crib state --next TEXT`");
    }

    private static Part part(String name, int weight, double score, String reason, String remedy) {
        int rounded = (int) Math.clamp(Math.round(score), 1, 10);
        return new Part(name, weight, rounded, reason, rounded >= 9 ? "" : remedy);
    }
}
