package dev.crib.memory.store;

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
        boolean has(EntryType type) {
            return entries.stream().anyMatch(entry -> entry.type() == type);
        }

        String prompt() {
            return entries.getFirst().type().isTyped() ? entries.getFirst().text() : "";
        }

        /** Claude's last words, unless it was still at work after them. */
        String closing() {
            return entries.reversed().stream()
                    .filter(entry -> entry.type() != EntryType.TITLED
                            && entry.type() != EntryType.COMPACTED
                            && entry.type() != EntryType.TASKS
                            && entry.type() != EntryType.TASK)
                    .findFirst()
                    .filter(entry -> entry.type() == EntryType.CLAUDE)
                    .map(Entry::text)
                    .orElse("");
        }

        long weight() {
            return entries.stream()
                    .mapToLong(entry -> entry.type() == EntryType.EDITED ? 3 : 1)
                    .sum();
        }
    }

    public static Summary of(Conversation conversation) {
        List<Turn> turns = turns(conversation.entries());
        List<Turn> requests = turns.stream()
                .filter(turn -> isSubstantial(Extractor.request(turn.prompt())))
                .toList();
        if (requests.isEmpty())
            requests = turns.stream()
                    .filter(turn -> !turn.prompt().isEmpty())
                    .limit(1)
                    .toList();
        List<String> asked = heaviest(requests, 5, true).stream()
                .map(turn -> Extractor.request(turn.prompt()))
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
        List<String> done = done(turns);
        return new Summary(
                title(conversation, asked, done),
                asked,
                done,
                decided(conversation, turns),
                open(conversation, turns),
                closingQuestion(turns),
                last(conversation.texts(EntryType.EDITED), 30),
                last(conversation.texts(EntryType.COMMITTED), 15),
                workingCommands(conversation),
                Pitfalls.of(conversation),
                turns.isEmpty()
                        ? List.of()
                        : Extractor.blockers(Prose.blocks(turns.getLast().closing())));
    }

    /**
     * The record's text, keeping any section that a person has added. If this is {@code partial}, what was listed
     * stays.
     */
    public Body into(Body body, boolean partial) {
        BiFunction<String, List<String>, List<String>> all = (section, items) -> partial
                ? last(
                        Stream.concat(body.items(section).stream(), items.stream())
                                .toList(),
                        Math.max(items.size(), section.equals(Body.DECISIONS) ? 6 : 15))
                : items;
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

    private static boolean isSubstantial(String request) {
        return Text.tokens(request.replaceFirst("^/\\S+", "")) >= SUBSTANTIAL_TOKENS;
    }

    /** The turns with the most work in them, in order; the first or the last is always among them. */
    private static List<Turn> heaviest(List<Turn> turns, int limit, boolean keepFirst) {
        int kept = keepFirst ? 0 : turns.size() - 1;
        return IntStream.range(0, turns.size())
                .boxed()
                .sorted(comparingLong(index ->
                        index == kept ? Long.MIN_VALUE : -turns.get(index).weight()))
                .limit(limit)
                .sorted()
                .map(turns::get)
                .toList();
    }

    private static String title(Conversation conversation, List<String> asked, List<String> done) {
        List<String> given = conversation.texts(EntryType.TITLED);
        String opening = Stream.of(given.reversed(), asked, done)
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
        return last(
                heaviest(answered, 7, false).stream()
                        .map(turn -> Extractor.outcome(Prose.blocks(turn.closing())))
                        .filter(text -> !text.isEmpty())
                        .toList(),
                5);
    }

    private static List<String> decided(Conversation conversation, List<Turn> turns) {
        Stream<String> stated = turns.stream()
                .flatMap(turn -> Stream.of(
                        Text.clip(turn.prompt(), 2000),
                        turn.has(EntryType.EDITED) || turns.size() < 8 ? turn.closing() : ""))
                .flatMap(text -> Extractor.decisions(Prose.blocks(text)).stream());
        return last(
                Stream.concat(
                                conversation.texts(EntryType.ANSWER).stream().map(answer -> Text.line(answer, 220)),
                                stated)
                        .toList(),
                6);
    }

    private static List<String> open(Conversation conversation, List<Turn> turns) {
        var open = new ArrayList<>(Tasks.open(conversation.entries()));
        if (turns.isEmpty()) return open;
        Turn last = turns.getLast();
        List<Prose.Block> closing = Prose.blocks(last.closing());
        open.addAll(Extractor.todos(closing));
        open.addAll(Extractor.todos(Prose.blocks(Text.clip(last.prompt(), 500))).stream()
                .filter(_ -> !last.has(EntryType.EDITED))
                .toList());

        String request = Extractor.request(last.prompt());

        if (last.closing().isEmpty() && isSubstantial(request)) open.add("Unfinished: " + request);
        return open.stream().distinct().limit(8).toList();
    }

    private static List<String> closingQuestion(List<Turn> turns) {
        return turns.reversed().stream()
                .limit(1)
                .map(turn -> Extractor.closingQuestion(Prose.blocks(turn.closing())))
                .filter(not(String::isEmpty))
                .toList();
    }

    /** Commands that built, tested or ran something, and worked the last time. */
    private static List<String> workingCommands(Conversation conversation) {
        var working = new LinkedHashSet<String>();
        for (Entry entry : conversation.entries()) {
            if (entry.type() != EntryType.RAN && entry.type() != EntryType.FAILED) continue;
            String command = entry.text().lines().findFirst().orElse("");
            working.remove(command);
            if (entry.type() == EntryType.RAN && command.length() <= 160) working.add(command);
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
