package dev.crib.feature.notes;

import static dev.crib.memory.search.Filter.Mark.DONE;
import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Extractor;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteListing;
import dev.crib.memory.store.NoteMerge;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Transaction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Merges copies, shortens what no person wrote, and puts away what is finished or stale. All of it can be undone. */
public record Tidy(NoteStore store, Feedback feedback) {
    private static final int LONG_TOKENS = 1000;
    private static final int STALE_DAYS = 180;
    private static final int FINISHED_DAYS_BEFORE_DAILY = 7;

    /** What a step does. {@code COMPARE} does nothing: only the person can say whether the two notes mean the same. */
    public enum Action {
        MERGE,
        COMPARE,
        COMPACT,
        FOLD,
        ARCHIVE
    }

    /** One change. A {@code lossless} one leaves every word searchable, so the service may do it unasked. */
    public record Step(Action action, Note note, Optional<Note> other, String reason, boolean lossless) {
        Step(Action action, Note note, String reason, boolean lossless) {
            this(action, note, Optional.empty(), reason, lossless);
        }

        record Listing(@JsonUnwrapped NoteListing note, Action action, String reason, List<String> texts) {}

        @JsonValue
        Listing listing() {
            List<String> texts = showsBoth() ? notes().map(Note::gist).toList() : List.of();
            return new Listing(note.listing(), action, reason, texts);
        }

        public boolean showsBoth() {
            return other.isPresent() && !lossless;
        }

        public Stream<Note> notes() {
            return Stream.concat(Stream.of(note), other.stream());
        }

        private String shown() {
            return notes().map(NoteMerge::identity).collect(joining());
        }
    }

    private record Run(String since, List<NoteId> notes) {}

    public List<Step> plan(Catalog catalog, Filter filter, boolean withAlike) {
        Filter own = Memory.toldUnasked(filter);
        var steps = new ArrayList<Step>();
        Duplicates.among(catalog, catalog.stream(own.kinds(Kind.KEPT_CURRENT).without(DONE)), withAlike)
                .forEach(pair -> steps.add(step(pair)));
        var merged = new HashSet<Path>();
        for (Step step : steps)
            if (step.action() == Action.MERGE) step.notes().map(Note::path).forEach(merged::add);
        Confidence confidence = feedback.confidence();
        Stream.of(own.kinds(Kind.KEPT_CURRENT), own.kind(Kind.HANDOFF))
                .flatMap(catalog::stream)
                .filter(note -> !merged.contains(note.path()))
                .flatMap(note -> step(note, confidence).stream())
                .forEach(steps::add);
        return steps;
    }

    /** The service's daily round. It leaves the person's last run to be undone. */
    public void daily(Catalog catalog) {
        plan(catalog, Filter.LIVE, false).stream().filter(Step::lossless).forEach(this::perform);
    }

    /** Notes that differ are merged only once the person has been shown both, as they now read. */
    public List<Step> unseen(List<Step> steps) {
        String seen = Io.text(seenFile());
        return steps.stream()
                .filter(step -> step.action() == Action.MERGE && !step.lossless() && !seen.contains(step.shown()))
                .toList();
    }

    public void markSeen(List<Step> steps) {
        unseen(steps).forEach(step -> store.disk().scratch().appendLine(seenFile(), step.shown()));
    }

    public void apply(List<Step> steps) {
        List<Step> unseen = unseen(steps);
        List<Step> ready = steps.stream()
                .filter(step -> step.action() != Action.COMPARE && !unseen.contains(step))
                .toList();
        if (ready.isEmpty()) return;
        List<NoteId> ids =
                ready.stream().flatMap(Step::notes).map(Note::id).distinct().toList();
        store.disk().writeJson(journal(), new Run(Dates.fileStamp(store.now()), ids));
        ready.forEach(this::perform);
        // Its file's time tells later edits from the run's own.
        if (!store.disk().isPreview())
            journal().toFile().setLastModified(store.now().toEpochMilli() + 1);
    }

    /** Puts each note that the last run touched back as it was, unless it has been edited since. */
    public List<Note> undo(Catalog catalog) {
        Run run = Io.json(journal(), Run.class)
                .orElseThrow(() -> new CribException("There is no run of `crib tidy --apply` to undo."));
        Collection<Note> earliest = catalog.stream(
                        Filter.ANY.ids(run.notes()).shelves(Set.of(Shelf.REPLACED, Shelf.STALE, Shelf.SUPERSEDED)))
                .filter(note -> note.archivedAt().compareTo(run.since()) >= 0)
                .filter(note -> catalog.stream(Filter.LIVE.id(note.id()))
                        .noneMatch(now -> Io.modified(now.path()).isAfter(Io.modified(journal()))))
                .collect(toMap(Note::id, note -> note, BinaryOperator.minBy(comparing(Note::archivedAt))))
                .values();
        return store.transact(tx -> {
            List<Note> restored = earliest.stream().map(tx::restore).toList();
            tx.destroy(journal());
            return restored;
        });
    }

    private Path journal() {
        return store.layout().local("tidy.json");
    }

    private Path seenFile() {
        return store.layout().state("tidy-seen");
    }

    /** A word more inside a sentence can turn it round, so only whole sentences may be all that one note adds. */
    private static Step step(Duplicates.Pair pair) {
        Note kept = pair.kept();
        Note copy = pair.copy();
        if (pair.same()) return new Step(Action.MERGE, copy, Optional.of(kept), "the same as " + kept.id(), true);
        boolean joinable = (opens(kept, copy) || opens(copy, kept))
                && kept.givenName().equals(copy.givenName())
                && NoteMerge.keysAgree(kept, copy);
        return new Step(
                joinable ? Action.MERGE : Action.COMPARE, copy, Optional.of(kept), "much like " + kept.id(), false);
    }

    private static boolean opens(Note part, Note whole) {
        return Collections.indexOfSubList(sentences(whole), sentences(part)) == 0
                && Text.canonical(whole.text())
                        .startsWith(Text.canonical(part.text()).replaceFirst("[.。]$", ""));
    }

    private static List<String> sentences(Note note) {
        return Text.sentences(note.text()).stream()
                .map(sentence -> sentence.replaceFirst("(?<=\\p{L})[.。]$", ""))
                .toList();
    }

    private static Optional<Step> step(Note note, Confidence confidence) {
        double days = Dates.daysBetween(note.updated(), confidence.now());
        boolean settled = days > FINISHED_DAYS_BEFORE_DAILY;
        if (note.kind() == Kind.HANDOFF)
            return Optional.of(new Step(Action.ARCHIVE, note, "closed or expired", settled))
                    .filter(_ -> !note.isPendingAt(confidence.now()));
        if (note.kind() == Kind.TODO)
            return Optional.of(new Step(Action.FOLD, note, "finished", settled))
                    .filter(_ -> note.openTodos().isEmpty());
        if (note.kind() == Kind.DECISION || note.kind() == Kind.RULE) return Optional.empty();
        double trust = confidence.of(note);
        if (trust < Confidence.LOW && days > STALE_DAYS && note.openTodos().isEmpty()) {
            String reason = "confidence " + trust + ", unchanged since " + Dates.day(note.updated());
            return Optional.of(new Step(Action.ARCHIVE, note, reason, false));
        }
        if (note.provenance().origin() == Origin.PERSON) return Optional.empty();
        int tokens = Text.tokens(note.text());
        if (tokens > LONG_TOKENS && Text.tokens(compacted(note.body()).text()) < tokens / 2)
            return Optional.of(new Step(Action.COMPACT, note, "about " + tokens + " tokens long", false));
        return Optional.of(new Step(Action.FOLD, note, "has finished todos", false))
                .filter(_ -> !folded(note.body()).equals(note.body()));
    }

    /** A note that has been edited since the plan was made is left alone. */
    public void perform(Step step) {
        store.change(tx -> {
            var current = new ArrayList<Note>();
            for (Note planned : step.notes().toList()) {
                Note now = store.read(planned.path()).orElse(null);
                if (now == null || !NoteMerge.identity(now.redacted()).equals(NoteMerge.identity(planned))) return;
                current.add(now);
            }
            Note note = current.getFirst();
            switch (step.action()) {
                case MERGE -> merge(tx, note, current.getLast(), step.lossless());
                case COMPARE -> {}
                case COMPACT -> rewrite(tx, note, compacted(note.body()));
                case ARCHIVE -> tx.archive(note, Shelf.STALE);
                case FOLD -> {
                    if (note.kind() == Kind.TODO) tx.archive(note, Shelf.STALE);
                    else rewrite(tx, note, folded(note.body()));
                }
            }
        });
    }

    private static void rewrite(Transaction tx, Note note, Body body) {
        tx.replace(note, content -> content.withBody(body.text()));
    }

    /** The plan saw the notes redacted, so it may have missed a difference. */
    private void merge(Transaction tx, Note copy, Note kept, boolean same) {
        if (same
                ? !NoteMerge.identity(copy).equals(NoteMerge.identity(kept))
                : Redactor.holdsSecret(copy.content().render() + kept.content().render())) return;
        String longer = copy.text().length() > kept.text().length() ? copy.text() : kept.text();
        if (!same)
            tx.replace(kept, content -> NoteMerge.keys(content, copy.content()).withBody(longer));
        String event = Ids.derived("merged " + copy.id());
        feedback.record(tx, List.of(new Feedback.Event(event, kept.id(), Feedback.Signal.USED, copy.updated())));
        tx.supersede(copy, kept.id());
    }

    /**
     * Decisions are never shortened: their section stays whole, and so does each paragraph elsewhere that states one.
     */
    private static Body compacted(Body body) {
        String rest = body.withSection(Body.DECISIONS, "").text();
        String stated = body.section(Body.DECISIONS);
        String elsewhere = Extractor.decidingParagraphs(rest).stream()
                .filter(not(stated::contains))
                .map(text -> "- " + text)
                .collect(joining("\n"));
        Body digest = Saver.digest(rest);
        List<String> todos = Stream.concat(body.openTodos().stream(), digest.openTodos().stream())
                .distinct()
                .map(todo -> "[ ] " + todo)
                .toList();
        return digest.withSection(Body.DECISIONS, Text.join("\n", stated, elsewhere))
                .withItems(Body.TODOS, todos);
    }

    /** Three or more ticked items of the todo list become one line. */
    private static Body folded(Body body) {
        if (!Text.lower(body.text()).contains("[x]")) return body;
        var lines = new ArrayList<String>();
        var finished = new ArrayList<String>();
        for (String line : body.section(Body.TODOS).lines().toList()) {
            if (line.matches("[-*] \\[[xX]] .*")) finished.add(line.substring(6));
            else lines.add(line);
        }
        if (finished.size() < 3) return body;
        lines.add("- [x] " + String.join("; ", finished));
        return body.withSection(Body.TODOS, String.join("\n", lines));
    }
}
