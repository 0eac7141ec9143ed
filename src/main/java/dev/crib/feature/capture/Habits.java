package dev.crib.feature.capture;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.EntryType;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Scope;
import java.util.ArrayList;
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
    public static List<Note> detect(NoteStore store, Catalog catalog, Scope project) {
        List<List<String>> sessions = catalog
                .notes(Filter.LIVE.scope(project).kind(Kind.SESSION).without(Filter.Mark.UNATTENDED), SESSIONS_READ)
                .stream()
                .map(note -> Conversation.of(note).texts(EntryType.RAN).stream()
                        .flatMap(command -> CommandShape.of(command).names().stream())
                        .toList())
                .toList();
        List<Map.Entry<String, Long>> habits =
                Stream.concat(preferences(sessions), sequences(sessions)).toList();
        var added = new ArrayList<Note>();
        for (var habit : habits) {
            NoteId id = NoteId.derived(project + habit.getKey());
            String text =
                    habit.getKey() + ". Seen in " + habit.getValue() + " of the last " + sessions.size() + " sessions.";
            store.change(tx -> {
                var detected = new Detected(tx, catalog, project);
                if (!detected.isKnown(Kind.PREFERENCE, id))
                    added.add(detected.write(
                            Kind.PREFERENCE,
                            id,
                            Author.unattached(Origin.TOOL, tx.now())
                                    .draft(id, Kind.PREFERENCE, habit.getKey(), text)
                                    .with(Keys.STATUS, Note.CANDIDATE)
                                    .with(Keys.TOPIC, "workflow")));
            });
        }
        return added;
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
