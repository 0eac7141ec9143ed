package dev.crib.feature.report;

import static dev.crib.memory.search.Filter.Mark.FOREIGN;
import static java.util.Comparator.comparingDouble;

import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A project's memory as one page for a person. Only the project's own confirmed notes go in: never the user's. */
public record Onboarding(Memory memory, ProjectDraft repository) {
    public static final String EXPORT_MARK = "<!-- Written by `crib export`, which replaces this file. -->";
    private static final int MOST = 40;

    /** {@code forTeam} leaves out the work in progress, which is one person's and soon stale. */
    public String write(boolean forTeam) {
        Map<String, String> drafted = new HashMap<>(repository.notes(memory.now()));
        var architecture = new ArrayList<String>();
        for (Note fact : notes(Kind.FACT).toList()) {
            if (drafted.replace(fact.title(), fact.text()) == null) architecture.add(line(fact));
        }
        architecture.addAll(0, labelled(drafted, ProjectDraft.LAYOUT));
        var work = new ArrayList<String>(forTeam ? List.of() : memory.state().lines());
        notes(Kind.TODO).flatMap(note -> note.openTodos().stream()).forEach(todo -> work.add("[ ] " + todo));
        Stream<String> decisions = notes(Kind.DECISION).map(note -> Dates.day(note.created()) + ": " + line(note));
        Stream<String> conventions = notes(Kind.RULE, Kind.PREFERENCE).map(Onboarding::line);
        String heading = "# " + memory.place().project().name() + "\n\n" + (forTeam ? EXPORT_MARK + "\n\n" : "");
        Body page = new Body(heading + drafted.getOrDefault(ProjectDraft.OVERVIEW, ""))
                .withItems("Quick start", labelled(drafted, ProjectDraft.STACK, ProjectDraft.COMMANDS))
                .withItems("Architecture", architecture)
                .withItems("Active work", work)
                .withItems("Decisions", decisions.toList())
                .withItems("Conventions", conventions.toList())
                .withItems(
                        "Gotchas",
                        notes(Kind.LESSON).map(note -> note.line(300)).toList());
        return page.text() + "\n";
    }

    private static List<String> labelled(Map<String, String> drafted, String... titles) {
        return Stream.of(titles)
                .filter(drafted::containsKey)
                .map(title -> title + ": " + drafted.get(title))
                .toList();
    }

    private Stream<Note> notes(Kind... kinds) {
        Filter own = memory.here(memory.project()).kinds(Set.of(kinds)).without(FOREIGN);
        return memory.trusted(own, 200).stream()
                .sorted(comparingDouble(note -> -memory.confidence().of(note)))
                .limit(MOST);
    }

    private static String line(Note note) {
        return note.markdownLine(500);
    }
}
