package dev.crib.app;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.feature.report.NoteReport;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Hit;
import dev.crib.memory.search.Index;
import dev.crib.memory.search.Search;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Mentions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteListing;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finding and reading notes. */
public record Lookup(Caller caller) {
    /** Which notes are wanted. Whatever is empty does not narrow them. */
    public record Selection(
            List<Kind> kinds,
            String topic,
            String branch,
            Optional<Instant> since,
            Optional<Instant> before,
            boolean allProjects,
            boolean global) {
        public static Selection of(List<Kind> kinds, boolean allProjects) {
            return new Selection(kinds, "", "", Optional.empty(), Optional.empty(), allProjects, false);
        }
    }

    /** {@code doubtful} asks for those whose confidence is too low for the briefing. */
    public record ListRequest(Selection selection, boolean archived, boolean doubtful, int limit) {}

    /** {@code more} counts those beyond the limit. */
    public record Page(List<Rated> notes, @JsonIgnore int more) {}

    public record Rated(Note note, double confidence, boolean trusted) {
        static List<Rated> of(List<Note> notes, Confidence confidence) {
            return notes.stream()
                    .map(note -> new Rated(note, confidence.of(note), confidence.isTrusted(note)))
                    .toList();
        }

        record Listing(@JsonUnwrapped NoteListing note, double confidence) {}

        @JsonValue
        Listing listing() {
            return new Listing(note.listing(), confidence);
        }
    }

    public record Topic(String name, int notes) {}

    public List<Hit> search(String query, Selection selection, int limit) {
        return new Search(caller.catalog(), confidence()).find(query, narrow(Filter.SEARCHABLE, selection), limit);
    }

    public Page list(ListRequest request) {
        Filter filter = filter(request);
        Catalog catalog = caller.catalog();
        Confidence confidence = confidence();
        List<Note> notes = request.doubtful()
                ? catalog.notes(filter, not(confidence::isTrusted), request.limit())
                : catalog.notes(filter, request.limit());
        int more = request.doubtful() ? 0 : catalog.count(filter) - notes.size();
        return new Page(Rated.of(notes, confidence), more);
    }

    public List<Topic> topics(ListRequest request) {
        return caller.catalog().topics(filter(request)).entrySet().stream()
                .filter(topic -> !topic.getKey().isEmpty())
                .map(topic -> new Topic(topic.getKey(), topic.getValue()))
                .toList();
    }

    public List<NoteReport> show(Notes.Choice choice, boolean conversation) {
        List<Note> notes = choice.ids().isEmpty() ? caller.topic(choice.topic()) : caller.notes(choice.ids());
        boolean mayDrift = notes.stream()
                .anyMatch(note -> Kind.KEPT_CURRENT.contains(note.kind())
                        && !Mentions.files(note).isEmpty());
        Map<NoteId, List<String>> remarks =
                mayDrift ? caller.drift(caller.memory()).flags() : Map.of();
        var reports = new ArrayList<NoteReport>();
        for (Note note : notes) {
            Optional<String> said = conversation ? Optional.of(NoteReport.conversationOf(note)) : Optional.empty();
            reports.add(new NoteReport(note, confidence(), remarks.getOrDefault(note.id(), List.of()), said));
        }
        if (!choice.ids().isEmpty()) recordUse(notes);
        return reports;
    }

    /** The files that are left out of every answer, each with the reason. */
    public List<String> unreadable() {
        return caller.problems().current(Index.UNREADABLE);
    }

    /** Opening a note counts as using it, once a day. A store that cannot be written can still be read. */
    private void recordUse(List<Note> notes) {
        Instant now = caller.store().now();
        Feedback feedback = caller.feedback();
        List<Feedback.Event> uses = feedback.unrecorded(notes.stream()
                .filter(note -> Kind.KNOWLEDGE.contains(note.kind()) && note.isLive())
                .map(note -> new Feedback.Event(
                        Ids.derived(note.id().value() + Dates.day(now)), note.id(), Feedback.Signal.USED, now))
                .toList());
        if (uses.isEmpty()) return;
        Runnable record = () -> caller.store().change(tx -> feedback.record(tx, uses));
        caller.problems().attempt("feedback", "Use of a note could not be recorded", record);
    }

    private Filter filter(ListRequest request) {
        Filter archive = Filter.ANY.shelves(EnumSet.complementOf(EnumSet.of(Shelf.LIVE)));
        return narrow(request.archived() ? archive : Filter.LIVE, request.selection());
    }

    private Filter narrow(Filter base, Selection wanted) {
        Filter filter = wanted.global() ? base.scope(Scope.GLOBAL) : caller.within(base, wanted.allProjects());
        if (!wanted.kinds().isEmpty()) filter = filter.kinds(wanted.kinds());
        if (!wanted.topic().isEmpty()) filter = filter.topic(wanted.topic());
        if (!wanted.branch().isEmpty()) filter = filter.branches(Set.of(wanted.branch()));
        if (wanted.since().isPresent()) filter = filter.since(wanted.since().get());
        return wanted.before().isPresent() ? filter.before(wanted.before().get()) : filter;
    }

    private Confidence confidence() {
        return caller.feedback().confidence();
    }
}
