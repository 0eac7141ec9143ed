package dev.crib.feature.context;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.crib.base.system.Io;
import dev.crib.memory.search.TermSet;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A line for each of a project's recent prompts, with the points that were nominated at it as hashes of their terms. */
public record NominationLog(NoteStore store) {
    private static final int KEPT = 300;

    /** Oldest first. A prompt at which nothing was nominated has no points. */
    List<List<TermSet>> read(Scope project) {
        return recent(project).stream()
                .map(line -> Stream.of(line.split(","))
                        .filter(not(String::isEmpty))
                        .map(TermSet::parse)
                        .toList())
                .toList();
    }

    public void add(Scope project, Nomination nomination) {
        String line = nomination.points().stream().map(TermSet::toString).collect(joining(","));
        if (line.isEmpty()) store.disk().scratch().appendLine(file(project), line);
        else {
            Stream<String> lines = Stream.concat(recent(project).stream(), Stream.of(line));
            store.disk().scratch().write(file(project), lines.collect(joining("\n", "", "\n")));
        }
    }

    /** For a purge, because a word can be guessed from its hash. */
    public void clear() {
        store.disk().scratch().delete(folder());
    }

    private List<String> recent(Scope project) {
        List<String> lines = Io.text(file(project)).lines().toList();
        return lines.subList(Math.max(0, lines.size() - KEPT), lines.size());
    }

    private Path file(Scope project) {
        return folder().resolve(project.id());
    }

    private Path folder() {
        return store.layout().state("nominated");
    }
}
