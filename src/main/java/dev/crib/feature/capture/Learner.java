package dev.crib.feature.capture;

import dev.crib.agent.SessionId;
import dev.crib.agent.Step;
import dev.crib.base.system.Config;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Failure;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Conversation;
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
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Learns from each stretch of a session as it is captured. One serves a single capture, or a whole backfill. */
public final class Learner {

    private final NoteStore store;
    private final Feedback feedback;
    private final Supplier<Catalog> catalog;
    private final Function<SessionId, Predicate<NoteId>> hinted;
    private final Config config;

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

    /** Called once the reading is stored. */
    void learn(Capture.Reading reading, Conversation conversation) {
        if (!config.isOn(Setting.LEARN)
                || conversation.length() <= reading.before().length()) return;
        // What a fork copied from its parent is the parent's.
        Set<String> own = conversation.records();
        FixFinder fixes = reading.fixes();
        SessionId session = reading.session().id();
        if (fixes.sightings.isEmpty()) return;
        Catalog known = catalog.get();
        store.change(tx -> {
            var detected = new Detected(tx, known, reading.project());
            for (Lesson lesson : fixes.lessons)
                if (own.contains(lesson.stamp().record())) keep(detected, session, lesson);
            count(detected, session, fixes, own);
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

    private static NoteId lessonId(Detected detected, Failure failure) {
        return detected.catalog()
                .newest(Filter.SEARCHABLE.scopes(detected.scopes()).signature(failure.signature()))
                .map(Note::id)
                .orElseGet(() -> NoteId.derived(detected.project() + failure.signature()));
    }
}
