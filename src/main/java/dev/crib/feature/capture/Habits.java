package dev.crib.feature.capture;

import static dev.crib.memory.search.Filter.Mark.UNATTENDED;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.crib.base.text.CommandShape;
import dev.crib.base.text.FrontMatter;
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
import java.util.HashMap;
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
        Filter attended = Filter.LIVE.scope(project).kind(Kind.SESSION).without(UNATTENDED);
        List<List<String>> sessions = catalog.notes(attended, SESSIONS_READ).stream()
                .map(Habits::commands)
                .toList();
        var added = new ArrayList<Note>();
        for (var habit :
                Stream.concat(preferences(sessions), sequences(sessions)).toList()) {
            String title = habit.getKey();
            NoteId id = NoteId.derived(project + title);
            String text = title + ". Seen in " + habit.getValue() + " of the last " + sessions.size() + " sessions.";
            store.change(tx -> {
                var detected = new Detected(tx, catalog, project);
                if (detected.isKnown(Kind.PREFERENCE, id)) return;
                FrontMatter content = Author.unattached(Origin.TOOL, tx.now())
                        .draft(id, Kind.PREFERENCE, title, text)
                        .with(Keys.STATUS, Note.CANDIDATE)
                        .with(Keys.TOPIC, "workflow");
                added.add(detected.write(Kind.PREFERENCE, id, content));
            });
        }
        return added;
    }

    private static List<String> commands(Note session) {
        return Conversation.of(session).texts(EntryType.RAN).stream()
                .flatMap(command -> CommandShape.of(command).names().stream())
                .toList();
    }

    private static Stream<Map.Entry<String, Long>> preferences(List<List<String>> sessions) {
        Map<String, Long> used = sessions.stream()
                .flatMap(names ->
                        names.stream().map(name -> name.split(" ", 2)[0]).distinct())
                .collect(groupingBy(program -> program, HashMap::new, counting()));
        used.values().removeIf(count -> count == 1);
        return ALTERNATIVES.stream()
                .map(family -> used.entrySet().stream()
                        .filter(tool -> family.contains(tool.getKey()))
                        .toList())
                .filter(tools -> tools.size() == 1 && tools.getFirst().getValue() >= SESSIONS_NEEDED)
                .map(List::getFirst)
                .map(tool -> Map.entry("This project uses " + tool.getKey(), tool.getValue()));
    }

    /** Git's own steps follow one another everywhere, so they are no habit of this project's. */
    private static Stream<Map.Entry<String, Long>> sequences(List<List<String>> sessions) {
        Map<String, Long> seen = sessions.stream()
                .flatMap(names ->
                        names.stream().gather(Gatherers.windowSliding(2)).distinct())
                .filter(pair -> !pair.getFirst().equals(pair.getLast())
                        && !pair.getFirst().startsWith("git "))
                .map(pair -> "After `" + pair.getFirst() + "` comes `" + pair.getLast() + "`")
                .collect(groupingBy(sequence -> sequence, TreeMap::new, counting()));
        return seen.entrySet().stream()
                .filter(sequence -> sequence.getValue() >= SESSIONS_NEEDED)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_SEQUENCES);
    }
}
