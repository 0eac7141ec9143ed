package dev.crib.memory.search;

import static java.util.stream.Collectors.toMap;

import dev.crib.base.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** The stretch of a passage that holds the most of a question, and where its terms stand in that stretch. */
public record Snippet(String text, List<Span> highlights) {
    private static final int LEAD_IN = 40;

    /** From {@code start} up to {@code end}. */
    public record Span(int start, int end) {}

    static Snippet of(String passage, Question question, int length) {
        String line = Text.oneLine(passage);
        Map<String, Float> weights = question.clues().stream()
                .flatMap(clue -> clue.forms().stream())
                .collect(toMap(form -> form.entry().term(), Question.Form::weight, Math::max));
        List<Word> found = Word.in(line).stream()
                .filter(word -> weights.containsKey(word.term()))
                .toList();
        int start = line.length() <= length ? 0 : opening(line, densest(found, weights, length - LEAD_IN));
        String prefix = start == 0 ? "" : "…";
        String text = Text.clip(prefix + line.substring(start), length);
        var highlights = new ArrayList<Span>();
        int shift = prefix.length() - start;
        for (Word word : found) {
            int from = Math.max(word.start() + shift, highlights.isEmpty() ? 0 : highlights.getLast().end);
            int to = word.end() + shift;
            if (word.start() >= start && from < to && to <= text.length()) highlights.add(new Span(from, to));
        }
        return new Snippet(text, highlights);
    }

    public String marked(String open, String close) {
        var marked = new StringBuilder(text);
        highlights.reversed().forEach(span -> marked.insert(span.end(), close).insert(span.start(), open));
        return marked.toString().replace(close + open, "");
    }

    private static int densest(List<Word> found, Map<String, Float> weights, int length) {
        int best = 0;
        double most = 0;
        for (int first = 0; first < found.size(); first++) {
            var seen = new HashSet<String>();
            double sum = 0;
            int start = found.get(first).start();
            for (Word word : found.subList(first, found.size())) {
                if (word.end() - start > length) break;
                if (seen.add(word.term())) sum += weights.getOrDefault(word.term(), 0f);
            }
            if (sum > most) best = start;
            most = Math.max(sum, most);
        }
        return best;
    }

    /** The start of the sentence, if it is near; else of a word a little earlier. */
    private static int opening(String line, int match) {
        int earliest = match - LEAD_IN;
        if (earliest <= 0) return 0;
        int sentence = Math.max(line.lastIndexOf(". ", match) + 2, line.lastIndexOf('。', match) + 1);
        if (sentence >= earliest && sentence <= match) return sentence;
        int space = line.indexOf(' ', earliest);
        return space >= 0 && space < match ? space + 1 : match;
    }
}
