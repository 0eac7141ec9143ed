package dev.crib.feature.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Detected;
import dev.crib.memory.store.EntryType;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Tool preferences and command sequences that recur across a project's recent sessions. They become candidates. */
public final class Habits {
    private static final int SESSIONS_READ = 10;
    private static final int SESSIONS_NEEDED = 3;
    private static final int MOST_SEQUENCES = 3;
    private static final List<Set<String>> ALTERNATIVES = Stream.of(
                    "npm pnpm yarn bun",
                    "pip uv poetry pipenv conda",
                    "make just mise task",
                    "mvn mvnw gradle gradlew",
                    "docker podman",
                    "jest vitest mocha",
                    "black ruff")
            .map(Text::wordSet)
            .toList();

    private Habits() {}

    /** Returns the new candidates. */
    public static List<Note> detect(NoteStore store, Catalog catalog, String project) {
        List<List<String>> sessions = catalog
                .notes(Filter.LIVE.scope(project).kind(Kind.SESSION).marked(Filter.Mark.ATTENDED), SESSIONS_READ)
                .stream()
                .map(note -> Conversation.of(note).texts(EntryType.RAN).stream()
                        .flatMap(command -> CommandShape.of(command).names().stream())
                        .toList())
                .toList();
        var detected = new Detected(store, catalog, project);
        return Stream.concat(preferences(sessions), sequences(sessions))
                .flatMap(habit -> {
                    String id = Ids.derived(project + habit.getKey());
                    if (detected.isKnown(Kind.PREFERENCE, id)) return Stream.empty();
                    return Stream.of(detected.write(
                            Kind.PREFERENCE,
                            id,
                            Detected.draft(Kind.PREFERENCE, id, habit.getKey(), Instant.now(), "tool", "", "")
                                    .with("status", Note.CANDIDATE)
                                    .with("topic", "workflow")
                                    .withBody(habit.getKey() + ". Seen in " + habit.getValue() + " of the last "
                                            + sessions.size() + " sessions.")));
                })
                .toList();
    }

    private static Stream<Map.Entry<String, Long>> preferences(List<List<String>> sessions) {
        Map<String, Long> used = sessions.stream()
                .flatMap(names ->
                        names.stream().map(name -> name.split(" ", 2)[0]).distinct())
                .collect(groupingBy(program -> program, counting()));
        return ALTERNATIVES.stream()
                .flatMap(family -> family.stream()
                        .filter(tool -> used.getOrDefault(tool, 0L) >= SESSIONS_NEEDED
                                && family.stream()
                                        .noneMatch(other -> !other.equals(tool) && used.getOrDefault(other, 0L) > 1))
                        .map(tool -> Map.entry("This project uses " + tool, used.getOrDefault(tool, 0L))));
    }

    /** Git's own steps follow one another everywhere, so they are no habit of this project's. */
    private static Stream<Map.Entry<String, Long>> sequences(List<List<String>> sessions) {
        return sessions.stream()
                .flatMap(names -> names.stream()
                        .gather(Gatherers.windowSliding(2))
                        .filter(pair -> pair.size() == 2
                                && !pair.getFirst().equals(pair.getLast())
                                && !pair.getFirst().startsWith("git "))
                        .distinct())
                .collect(groupingBy(
                        pair -> "After `" + pair.getFirst() + "` comes `" + pair.getLast() + "`",
                        TreeMap::new,
                        counting()))
                .entrySet()
                .stream()
                .filter(sequence -> sequence.getValue() >= SESSIONS_NEEDED)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_SEQUENCES);
    }
}
