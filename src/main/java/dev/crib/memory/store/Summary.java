package dev.crib.memory.store;

import static dev.crib.memory.store.EntryType.ANSWER;
import static dev.crib.memory.store.EntryType.CLAUDE;
import static dev.crib.memory.store.EntryType.COMMITTED;
import static dev.crib.memory.store.EntryType.COMPACTED;
import static dev.crib.memory.store.EntryType.EDITED;
import static dev.crib.memory.store.EntryType.RAN;
import static dev.crib.memory.store.EntryType.TITLED;
import static java.util.Comparator.comparingLong;
import static java.util.function.Predicate.not;

import dev.crib.base.text.Body;
import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Extractor;
import dev.crib.base.text.Prose;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Conversation.Entry;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a session came to, in its own words. */
public record Summary(
        String title,
        List<String> asked,
        List<String> done,
        List<String> decided,
        List<String> open,
        List<String> questions,
        List<String> files,
        List<String> commits,
        List<String> commands,
        List<String> pitfalls,
        List<String> blockers) {
    private static final int SUBSTANTIAL_TOKENS = 7;

    private static final Pattern POLITE_OPENING =
            Pattern.compile("(?i)^(?:(?:so|now|hey|hi|q:|please|(?:can|could|would) (?:you|we))\\W+)+");

    /** A prompt and all that followed it. */
    private record Turn(List<Entry> entries) {
        boolean edits() {
            return entries.stream().anyMatch(entry -> entry.type() == EDITED);
        }

        String prompt() {
            return entries.getFirst().type().isTyped() ? entries.getFirst().text() : "";
        }

        /** Claude's last words, unless it was still at work after them. */
        String closing() {
            for (Entry entry : entries.reversed()) {
                EntryType type = entry.type();
                if (!type.isTitle() && type != COMPACTED && !type.isTask()) return type == CLAUDE ? entry.text() : "";
            }
            return "";
        }

        String request() {
            return Extractor.request(prompt());
        }

        long weight() {
            return entries.stream()
                    .mapToLong(entry -> entry.type() == EDITED ? 3 : 1)
                    .sum();
        }
    }

    public static Summary of(Conversation conversation) {
        List<Turn> turns = turns(conversation.entries());
        List<String> asked = asked(turns);
        List<String> done = done(turns);
        List<Prose.Block> closing =
                Prose.blocks(turns.isEmpty() ? "" : turns.getLast().closing());
        String question = Extractor.closingQuestion(closing);
        return new Summary(
                title(conversation, asked, done),
                asked,
                done,
                decided(conversation, turns),
                open(conversation, turns, closing),
                question.isEmpty() ? List.of() : List.of(question),
                last(conversation.texts(EDITED), 30),
                last(conversation.texts(COMMITTED), 15),
                workingCommands(conversation),
                Pitfalls.of(conversation),
                Extractor.blockers(closing));
    }

    /**
     * The record's text, keeping any section that a person has added. If this is {@code partial}, what was listed
     * stays.
     */
    public Body into(Body body, boolean partial) {
        BiFunction<String, List<String>, List<String>> all = (section, items) -> {
            if (!partial) return items;
            var listed = new ArrayList<>(body.items(section));
            listed.addAll(items);
            return last(listed, Math.max(items.size(), section.equals(Body.DECISIONS) ? 6 : 15));
        };
        return body.withItems(Body.ASKED, asked)
                .withItems(Body.DONE, done)
                .withItems(Body.DECISIONS, all.apply(Body.DECISIONS, decided))
                .withItems(Body.TODOS, open)
                .withItems(Body.QUESTIONS, questions)
                .withItems(Body.BLOCKERS, blockers)
                .withItems(Body.PITFALLS, pitfalls)
                .withItems(Body.FILES, all.apply(Body.FILES, files))
                .withItems(Body.COMMITS, all.apply(Body.COMMITS, commits));
    }

    private static List<Turn> turns(List<Entry> entries) {
        var turns = new ArrayList<Turn>();
        for (Entry entry : entries) {
            if (turns.isEmpty() || entry.type().isTyped()) turns.add(new Turn(new ArrayList<>()));
            turns.getLast().entries().add(entry);
        }
        return turns;
    }

    private static List<String> asked(List<Turn> turns) {
        List<Turn> requests =
                turns.stream().filter(turn -> isSubstantial(turn.request())).toList();
        Stream<Turn> told = requests.isEmpty()
                ? turns.stream().filter(turn -> !turn.prompt().isEmpty()).limit(1)
                : heaviest(requests, 5, 0);
        return told.map(Turn::request).filter(not(String::isEmpty)).distinct().toList();
    }

    private static boolean isSubstantial(String request) {
        return Text.tokens(request.replaceFirst("^/\\S+", "")) >= SUBSTANTIAL_TOKENS;
    }

    /** The turns with the most work in them, in order; the one at {@code kept} is always among them. */
    private static Stream<Turn> heaviest(List<Turn> turns, int limit, int kept) {
        return IntStream.range(0, turns.size())
                .boxed()
                .sorted(comparingLong(
                        at -> at == kept ? Long.MIN_VALUE : -turns.get(at).weight()))
                .limit(limit)
                .sorted()
                .map(turns::get);
    }

    private static String title(Conversation conversation, List<String> asked, List<String> done) {
        String opening = Stream.of(
                        conversation.texts(EntryType.NAMED).reversed(),
                        conversation.texts(TITLED).reversed(),
                        asked,
                        done)
                .flatMap(List::stream)
                .filter(text -> !text.isBlank())
                .findFirst()
                .orElse("Session");
        String title =
                POLITE_OPENING.matcher(opening.replaceFirst("^/\\S+ +", "")).replaceFirst("");
        if (title.isEmpty()) title = opening;
        String first = Text.sentences(title).getFirst().replaceFirst("(?<!\\.)[.。:：]$", "");
        title = Text.line(isSubstantial(first) ? first : title, 100);
        return title.substring(0, 1).toUpperCase(Locale.ROOT) + title.substring(1);
    }

    private static List<String> done(List<Turn> turns) {
        List<Turn> answered =
                turns.stream().filter(turn -> !turn.closing().isEmpty()).toList();
        Stream<String> outcomes =
                heaviest(answered, 7, answered.size() - 1).map(turn -> Extractor.outcome(Prose.blocks(turn.closing())));
        return last(outcomes.filter(not(String::isEmpty)).toList(), 5);
    }

    private static List<String> decided(Conversation conversation, List<Turn> turns) {
        var decided = new ArrayList<String>();
        for (String answer : conversation.texts(ANSWER)) decided.add(Text.line(answer, 220));
        for (Turn turn : turns) {
            decided.addAll(Extractor.decisions(Prose.blocks(Text.clip(turn.prompt(), 2000))));
            if (turn.edits() || turns.size() < 8) decided.addAll(Extractor.decisions(Prose.blocks(turn.closing())));
        }
        return last(decided, 6);
    }

    private static List<String> open(Conversation conversation, List<Turn> turns, List<Prose.Block> closing) {
        var open = new ArrayList<>(Tasks.open(conversation.entries()));
        if (turns.isEmpty()) return open;
        Turn last = turns.getLast();
        open.addAll(Extractor.todos(closing));
        if (!last.edits()) open.addAll(Extractor.todos(Prose.blocks(Text.clip(last.prompt(), 500))));
        if (last.closing().isEmpty() && isSubstantial(last.request())) open.add("Unfinished: " + last.request());
        return open.stream().distinct().limit(8).toList();
    }

    /** Commands that built, tested or ran something, and worked the last time. */
    private static List<String> workingCommands(Conversation conversation) {
        var working = new LinkedHashSet<String>();
        for (Entry entry : conversation.entries()) {
            if (!entry.type().isCommand()) continue;
            String command = entry.command();
            working.remove(command);
            if (entry.type() == RAN && command.length() <= 160) working.add(command);
        }
        return working.reversed().stream()
                .filter(command -> CommandShape.of(command).work().stream()
                        .anyMatch(call -> !Set.of("git", "gh").contains(call.program())))
                .limit(5)
                .toList();
    }

    private static List<String> last(List<String> items, int limit) {
        return items.reversed().stream().distinct().limit(limit).toList().reversed();
    }
}
