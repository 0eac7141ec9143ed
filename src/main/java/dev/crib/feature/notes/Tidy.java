package dev.crib.feature.notes;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Extractor;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Shelf;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Merges duplicates, compacts long notes, and puts away what is finished or stale. All of it can be undone. */
public final class Tidy {
    private static final int LONG_TOKENS = 1000;
    private static final int STALE_DAYS = 180;
    private static final int FINISHED_DAYS_BEFORE_DAILY = 7;

    /** What a step does. */
    public enum Action {
        MERGE,
        COMPACT,
        FOLD,
        ARCHIVE
    }

    /** One change. A {@code lossless} one leaves every word searchable, so the service may do it unasked. */
    public record Step(Action action, Note note, Optional<Note> into, String reason, boolean lossless) {}

    private final NoteStore store;
    private final Feedback feedback;
    private final Path journal;

    public Tidy(NoteStore store, Feedback feedback) {
        this.store = store;
        this.feedback = feedback;
        this.journal = store.layout().local("tidy.json");
    }

    public List<Step> plan(Catalog catalog, Filter filter) {
        return plan(catalog, filter, true);
    }

    private List<Step> plan(Catalog catalog, Filter filter, boolean nearCopies) {
        var kinds = EnumSet.of(Kind.HANDOFF);
        kinds.addAll(Todos.KINDS);
        Filter own = filter.marked(Filter.Mark.BRIEFABLE);
        var steps = new ArrayList<Step>();
        Duplicates.among(catalog, catalog.stream(own.kinds(Todos.KINDS)).filter(note -> !note.isDone()), nearCopies)
                .forEach(pair -> steps.add(new Step(
                        Action.MERGE,
                        pair.copy(),
                        Optional.of(pair.kept()),
                        (pair.exact() ? "the same as " : "much the same as ")
                                + pair.kept().id(),
                        pair.exact())));
        Set<Path> merged = steps.stream()
                .flatMap(step -> Stream.concat(Stream.of(step.note()), step.into().stream()))
                .map(Note::path)
                .collect(toSet());
        Confidence confidence = feedback.confidence();
        catalog.stream(own.kinds(kinds))
                .filter(note -> !merged.contains(note.path()))
                .flatMap(note -> step(note, confidence).stream())
                .forEach(steps::add);
        return steps;
    }

    /** The service's daily round. It leaves the person's last run to be undone. */
    public void daily(Catalog catalog) {
        plan(catalog, Filter.LIVE, false).stream().filter(Step::lossless).forEach(this::perform);
    }

    public void apply(List<Step> steps) {
        if (steps.isEmpty()) return;
        List<String> ids = steps.stream()
                .flatMap(step -> Stream.concat(Stream.of(step.note()), step.into().stream()))
                .map(Note::id)
                .distinct()
                .toList();
        store.disk()
                .write(
                        journal,
                        Json.pretty(Json.object()
                                .put("since", Dates.fileStamp(Instant.now()))
                                .set("notes", Json.array(ids))));
        steps.forEach(this::perform);
    }

    /** Puts each note that the last run touched back as it was. What it has become goes to the archive. */
    public List<Note> undo(Catalog catalog) {
        ObjectNode run = Io.json(journal);
        if (run.isEmpty()) throw new CribException("There is no run of `crib tidy --apply` to undo.");
        List<Note> restored = catalog
                .notes(Filter.ANY
                        .ids(Json.strings(run.path("notes")))
                        .shelves(Set.of(Shelf.REPLACED, Shelf.STALE, Shelf.SUPERSEDED)))
                .stream()
                .filter(note -> note.archivedAt().compareTo(Json.text(run, "since")) >= 0)
                .collect(toMap(Note::id, note -> note, BinaryOperator.minBy(comparing(Note::archivedAt))))
                .values()
                .stream()
                .map(store::restore)
                .toList();
        store.disk().delete(journal);
        return restored;
    }

    private static Optional<Step> step(Note note, Confidence confidence) {
        boolean settled = Dates.daysSince(note.updated()) > FINISHED_DAYS_BEFORE_DAILY;
        if (note.kind() == Kind.HANDOFF)
            return Optional.of(new Step(Action.ARCHIVE, note, Optional.empty(), "closed or expired", settled))
                    .filter(_ -> !Handoffs.isPending(note));
        if (note.kind() == Kind.TODO)
            return Optional.of(new Step(Action.FOLD, note, Optional.empty(), "finished", settled))
                    .filter(_ -> note.openTodos().isEmpty());
        if (note.kind() == Kind.DECISION || note.kind() == Kind.RULE) return Optional.empty();
        if (confidence.of(note) < Confidence.LOW
                && Dates.daysSince(note.updated()) > STALE_DAYS
                && note.openTodos().isEmpty()) {
            return Optional.of(new Step(
                    Action.ARCHIVE,
                    note,
                    Optional.empty(),
                    "confidence " + confidence.of(note) + ", unchanged since " + Dates.day(note.updated()),
                    false));
        }
        int tokens = Text.tokens(note.content().body());
        if (tokens > LONG_TOKENS && Text.tokens(compacted(note.body()).text()) < tokens / 2)
            return Optional.of(
                    new Step(Action.COMPACT, note, Optional.empty(), "about " + tokens + " tokens long", false));
        return Optional.of(new Step(Action.FOLD, note, Optional.empty(), "has finished todos", false))
                .filter(_ -> !folded(note.body()).equals(note.body()));
    }

    /** A note that has been edited since the plan was made is left alone. */
    public void perform(Step step) {
        store.change(() -> {
            Note note = step.note();
            Optional<Note> current = store.read(note.path())
                    .filter(now -> now.redacted()
                            .content()
                            .body()
                            .equals(note.content().body()));
            if (current.isEmpty()
                    || step.into().filter(kept -> !Files.exists(kept.path())).isPresent()) return;
            switch (step.action()) {
                case MERGE -> {
                    Note kept = step.into().orElseThrow();
                    store.replace(kept, content -> NoteMerge.of(content, note.content()));
                    feedback.record(List.of(new Feedback.Event(
                            Ids.derived("merged " + note.id()), kept.id(), Feedback.Signal.USED, note.updated())));
                    store.supersede(note, kept.id());
                }
                case COMPACT ->
                    store.replace(
                            note,
                            content -> content.withBody(
                                    compacted(new Body(content.body())).text()));
                case FOLD, ARCHIVE -> {
                    if (step.action() == Action.ARCHIVE || note.kind() == Kind.TODO) store.archive(note, Shelf.STALE);
                    else
                        store.replace(
                                note,
                                content -> content.withBody(
                                        folded(new Body(content.body())).text()));
                }
            }
        });
    }

    /** Decisions are never shortened: their section stays whole, and so does each paragraph elsewhere that states one. */
    private static Body compacted(Body body) {
        String rest = body.withSection(Body.DECISIONS, "").text();
        String decisions = Stream.concat(
                        Stream.of(body.section(Body.DECISIONS)),
                        Extractor.decidingParagraphs(rest).stream()
                                .filter(text -> !body.section(Body.DECISIONS).contains(text))
                                .map(text -> "- " + text))
                .filter(text -> !text.isEmpty())
                .collect(joining("\n"));
        Body digest = Saver.digest(rest);
        List<String> todos = Stream.concat(body.openTodos().stream(), digest.openTodos().stream())
                .distinct()
                .map(todo -> "[ ] " + todo)
                .toList();
        return digest.withSection(Body.DECISIONS, decisions).withItems(Body.TODOS, todos);
    }

    /** Three or more ticked items of the todo list become one line. */
    private static Body folded(Body body) {
        if (!Text.lower(body.text()).contains("[x]")) return body;
        Map<Boolean, List<String>> lines = body.section(Body.TODOS)
                .lines()
                .collect(Collectors.partitioningBy(line -> line.matches("[-*] \\[[xX]] .*")));
        List<String> finished = lines.getOrDefault(true, List.of());
        if (finished.size() < 3) return body;
        String summary =
                "- [x] " + finished.stream().map(line -> line.substring(6)).collect(joining("; "));
        return body.withSection(
                Body.TODOS,
                Stream.concat(lines.getOrDefault(false, List.of()).stream(), Stream.of(summary))
                        .collect(joining("\n")));
    }
}
