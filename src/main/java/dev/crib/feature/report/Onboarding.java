package dev.crib.feature.report;

import static java.util.Comparator.comparingDouble;

import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A project's memory as one page for a person. Only the project's own confirmed notes go in: never the user's. */
public record Onboarding(Memory memory, ProjectDraft repository) {
    public static final String EXPORT_MARK = "<!-- Written by `crib export`, which replaces this file. -->";
    private static final int MOST = 40;

    /** {@code forTeam} leaves out the work in progress, which is one person's and soon stale. */
    public String write(boolean forTeam) {
        Map<String, String> drafted = new HashMap<>(repository.notes(memory.now()));
        List<Note> facts = notes(Set.of(Kind.FACT));
        facts.stream()
                .filter(note -> drafted.containsKey(note.title()))
                .forEach(note -> drafted.put(note.title(), note.text()));
        Function<List<String>, Stream<String>> labelled =
                titles -> titles.stream().filter(drafted::containsKey).map(title -> title + ": " + drafted.get(title));
        Stream<String> todos = notes(Set.of(Kind.TODO)).stream()
                .flatMap(note -> note.openTodos().stream())
                .map(todo -> "[ ] " + todo);
        String heading = "# " + memory.place().project().name() + "\n\n" + (forTeam ? EXPORT_MARK + "\n\n" : "")
                + drafted.getOrDefault(ProjectDraft.OVERVIEW, "");
        return new Body(heading)
                        .withItems(
                                "Quick start",
                                labelled.apply(List.of(ProjectDraft.STACK, ProjectDraft.COMMANDS))
                                        .toList())
                        .withItems(
                                "Architecture",
                                Stream.concat(
                                                labelled.apply(List.of(ProjectDraft.LAYOUT)),
                                                facts.stream()
                                                        .filter(note -> !drafted.containsKey(note.title()))
                                                        .map(Onboarding::line))
                                        .toList())
                        .withItems(
                                "Active work",
                                Stream.concat(forTeam ? Stream.empty() : memory.state().lines().stream(), todos)
                                        .toList())
                        .withItems(
                                "Decisions",
                                notes(Set.of(Kind.DECISION)).stream()
                                        .map(note -> Dates.day(note.created()) + ": " + line(note))
                                        .toList())
                        .withItems(
                                "Conventions",
                                notes(Set.of(Kind.RULE, Kind.PREFERENCE)).stream()
                                        .map(Onboarding::line)
                                        .toList())
                        .withItems(
                                "Gotchas",
                                notes(Set.of(Kind.LESSON)).stream()
                                        .map(note -> note.line(300))
                                        .toList())
                        .text()
                + "\n";
    }

    private List<Note> notes(Set<Kind> kinds) {
        return memory.trusted(memory.here(memory.project()).kinds(kinds).without(Filter.Mark.FOREIGN), 200).stream()
                .sorted(comparingDouble(note -> -memory.confidence().of(note)))
                .limit(MOST)
                .toList();
    }

    private static String line(Note note) {
        return note.markdownLine(500);
    }
}
