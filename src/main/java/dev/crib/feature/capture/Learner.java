package dev.crib.feature.capture;

import static java.util.stream.Collectors.toMap;

import dev.crib.agent.SessionId;
import dev.crib.agent.Step;
import dev.crib.base.system.Config;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Body;
import dev.crib.base.text.Failure;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.feature.capture.Corrections.Correction;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Similarity;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Conversation.Entry;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Feedback.Event;
import dev.crib.memory.store.Feedback.Signal;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Provenance;
import dev.crib.memory.store.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Learns from each stretch of a session as it is captured. One serves a single capture, or a whole backfill. */
public final class Learner {
    /** What one reading of a transcript has shown. */
    record Findings(FixFinder fixes, List<Correction> corrections) {}

    private final NoteStore store;
    private final Feedback feedback;
    private final Supplier<Catalog> catalog;
    private final Function<SessionId, Predicate<NoteId>> hinted;
    private final Config config;

    /** The index lags behind a backfill, so each project's are read once and then added to. */
    private final Map<Scope, Map<Note, Similarity>> corrections = new HashMap<>();

    /** {@code hinted} tells which lessons a session was given as hints. */
    public Learner(
            NoteStore store,
            Feedback feedback,
            Supplier<Catalog> catalog,
            Function<SessionId, Predicate<NoteId>> hinted,
            Config config) {
        this.store = store;
        this.feedback = feedback;
        this.catalog = catalog;
        this.hinted = hinted;
        this.config = config;
    }

    /** Changes nothing, so many can run at once. */
    Findings examine(FixFinder fixes, List<Entry> stored, List<Entry> added) {
        if (!config.isOn(Setting.LEARN)) return new Findings(new FixFinder(), List.of());
        var entries = Stream.concat(stored.stream(), added.stream()).toList();
        return new Findings(fixes, Corrections.in(entries, stored.size(), config.list(Setting.CORRECTION_PHRASES)));
    }

    /** Called once the reading is stored. */
    void learn(Capture.Reading reading, Conversation conversation) {
        if (conversation.length() <= reading.before().length()) return;
        // What a fork copied from its parent is the parent's.
        Set<String> own = conversation.records();
        FixFinder fixes = reading.findings().fixes();
        SessionId session = reading.session().id();
        var said = new ArrayList<>(reading.findings().corrections());
        said.removeIf(each ->
                conversation.marker().unattended() || !own.contains(each.said().record()));
        if (said.isEmpty() && fixes.sightings.isEmpty()) return;
        Catalog known = catalog.get();
        store.change(tx -> {
            var detected = new Detected(tx, known, reading.project());
            for (Lesson lesson : fixes.lessons)
                if (own.contains(lesson.stamp().record())) keep(detected, session, lesson);
            count(detected, session, fixes, own);
            said.forEach(correction -> keep(detected, session, correction));
        });
    }

    private void keep(Detected detected, SessionId session, Lesson lesson) {
        Failure failure = lesson.failure();
        Step.Stamp stamp = lesson.stamp();
        NoteId id = lessonId(detected, failure);
        var author = new Author(Provenance.quoting(Origin.TOOL, session, stamp.record()), "", stamp.time());
        if (!detected.isKnown(Kind.LESSON, id)) {
            FrontMatter content = author.draft(id, Kind.LESSON, lesson.title(), lesson.into(""))
                    .with(Keys.TOPIC, Text.lower(failure.cause().name()))
                    .with(Keys.SIGNATURE, failure.signature())
                    .with(Keys.UNFIXED, !lesson.fixed());
            detected.write(Kind.LESSON, id, content);
        } else if (lesson.fixed()) {
            UnaryOperator<FrontMatter> fix = content -> author.provenance()
                    .into(content)
                    .with(Keys.UNFIXED, false)
                    .at(Keys.UPDATED, author.time())
                    .withBody(lesson.into(content.body()));
            store.read(detected.file(Kind.LESSON, id))
                    .filter(note -> note.get(Keys.UNFIXED) && note.provenance().origin() == Origin.TOOL)
                    .ifPresent(note -> detected.tx().update(note, fix));
        }
    }

    /** Each sighting is evidence. Where the hint was given, what happened next says whether it helped. */
    private void count(Detected detected, SessionId session, FixFinder fixes, Set<String> own) {
        Predicate<NoteId> wasHinted = hinted.apply(session);
        // For each signature that has had an outcome: a failure that persisted outweighs one that was mended.
        var outcomes = new HashMap<String, Signal>();
        fixes.lessons.forEach(lesson -> outcomes.put(lesson.failure().signature(), Signal.REINFORCED));
        for (FixFinder.Sighting sighting : fixes.sightings)
            if (sighting.persisted()) outcomes.put(sighting.failure().signature(), Signal.WEAKENED);
        var events = new LinkedHashMap<String, Event>();
        for (FixFinder.Sighting sighting : fixes.sightings) {
            NoteId id = lessonId(detected, sighting.failure());
            Instant time = sighting.stamp().time();
            if (!own.contains(sighting.stamp().record()) || !detected.isKnown(Kind.LESSON, id)) continue;
            String seen = Ids.derived(id + sighting.stamp().record());
            events.put(seen, new Event(seen, id, Signal.SEEN, time));
            String outcome = Ids.derived(id + session.value());
            Signal signal = outcomes.get(sighting.failure().signature());
            if (signal != null && wasHinted.test(id)) events.putIfAbsent(outcome, new Event(outcome, id, signal, time));
        }
        feedback.record(detected.tx(), List.copyOf(events.values()));
    }

    private void keep(Detected detected, SessionId session, Correction correction) {
        Entry said = correction.said();
        NoteId id = NoteId.derived("correction " + said.record());
        if (detected.isKnown(Kind.CORRECTION, id)) return;
        String quote = Text.line(said.text(), 500);
        Similarity point = Corrections.pointOf(quote);
        Map<Note, Similarity> known = corrections.computeIfAbsent(
                detected.project(),
                project -> detected.catalog().notes(Filter.LIVE.scope(project).kind(Kind.CORRECTION), 1000).stream()
                        .collect(toMap(note -> note, Learner::pointOf, (first, _) -> first, LinkedHashMap::new)));
        List<Note> earlier = known.entrySet().stream()
                .filter(other -> other.getValue().reaches(Similarity.RELATED, point))
                .map(Map.Entry::getKey)
                .filter(note -> !note.isFrom(Optional.of(session)))
                .toList();
        Optional<Note> confirmed =
                earlier.stream().filter(note -> !note.isCandidate()).findFirst();
        var author = new Author(Provenance.quoting(Origin.PERSON, session, said.record()), "", said.time());
        String text = new Body(quote)
                .withSection("Context", "Claude had " + correction.deed())
                .text();
        // The second telling confirms a point; later ones are evidence for that note, and are not said again.
        FrontMatter content = author.draft(id, Kind.CORRECTION, Text.clip(quote, 80), text)
                .with(Keys.STATUS, earlier.isEmpty() || confirmed.isPresent() ? Note.CANDIDATE : "repeated")
                .with(Keys.REPEATS, earlier.stream().map(Note::id).limit(5).toList());
        known.put(detected.write(Kind.CORRECTION, id, content), point);
        Filter rules = Filter.LIVE.scopes(detected.scopes()).kind(Kind.RULE);
        Stream<Note> broken = detected.catalog().notes(rules, 200).stream()
                .filter(rule ->
                        rule.created().isBefore(said.time()) && pointOf(rule).reaches(Similarity.RELATED, point));
        Stream<Event> misses = Stream.concat(confirmed.stream(), broken)
                .map(rule -> new Event(Ids.derived(rule.id().value() + id), rule.id(), Signal.MISSED, said.time()));
        feedback.record(detected.tx(), misses.toList());
    }

    private static Similarity pointOf(Note note) {
        return Corrections.pointOf(Text.clip(note.body().lead(), 1000));
    }

    private static NoteId lessonId(Detected detected, Failure failure) {
        return detected.catalog()
                .newest(Filter.SEARCHABLE.scopes(detected.scopes()).signature(failure.signature()))
                .map(Note::id)
                .orElseGet(() -> NoteId.derived(detected.project() + failure.signature()));
    }
}
