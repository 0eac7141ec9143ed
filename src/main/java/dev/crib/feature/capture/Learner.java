package dev.crib.feature.capture;

import static java.util.stream.Collectors.toMap;

import dev.crib.agent.Step;
import dev.crib.base.system.Config;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Body;
import dev.crib.base.text.Diagnosis;
import dev.crib.base.text.Failure;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Hints;
import dev.crib.feature.context.Shown;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Point;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Detected;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Feedback.Event;
import dev.crib.memory.store.Feedback.Signal;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Learns from each stretch of a session as it is captured. */
public final class Learner implements Observer {
    private final NoteStore store;
    private final Feedback feedback;
    private final Supplier<Catalog> catalog;
    private final Shown shown;
    private final Supplier<Config> config;

    public Learner(
            NoteStore store, Feedback feedback, Supplier<Catalog> catalog, Shown shown, Supplier<Config> config) {
        this.store = store;
        this.feedback = feedback;
        this.catalog = catalog;
        this.shown = shown;
        this.config = config;
    }

    @Override
    public Stretch begin(String project, String session) {
        var finder = new FixFinder();
        var said = new ArrayList<Corrections.Correction>();
        return new Stretch() {
            @Override
            public void accept(Step.ToolRun run, Diagnosis diagnosis) {
                finder.accept(run, diagnosis);
            }

            @Override
            public void accept(List<Conversation.Entry> entries, int firstNew) {
                if (!config.get().isOn(Setting.LEARN)) return;
                said.addAll(Corrections.in(entries, firstNew, config.get().list(Setting.CORRECTION_PHRASES)));
            }

            @Override
            public OptionalLong unresolvedFrom() {
                return finder.unresolvedFrom();
            }

            @Override
            public void finish(Conversation conversation) {
                if (!config.get().isOn(Setting.LEARN)) return;
                // What a fork copied from its parent is the parent's.
                Set<String> own = conversation.records();
                boolean attended = !conversation.marker().path("unattended").asBoolean();
                List<Corrections.Correction> corrections = said.stream()
                        .filter(correction ->
                                attended && own.contains(correction.said().record()))
                        .toList();
                if (corrections.isEmpty() && finder.sightings.isEmpty()) return;
                var detected = new Detected(store, catalog.get(), project);
                store.change(() -> {
                    finder.lessons.stream()
                            .filter(lesson -> own.contains(lesson.stamp().record()))
                            .forEach(lesson -> keep(detected, session, lesson));
                    count(detected, session, finder, own);
                    corrections.forEach(correction -> keep(detected, session, correction));
                });
            }
        };
    }

    private void keep(Detected detected, String session, Lesson lesson) {
        String id = lessonId(detected, lesson.failure());
        if (!detected.isKnown(Kind.LESSON, id)) {
            detected.write(
                    Kind.LESSON,
                    id,
                    Detected.draft(
                                    Kind.LESSON,
                                    id,
                                    lesson.title(),
                                    lesson.stamp().time(),
                                    "tool",
                                    session,
                                    lesson.stamp().record())
                            .with("topic", Text.lower(lesson.failure().cause().name()))
                            .with("signature", lesson.failure().signature())
                            .with("unfixed", !lesson.fixed())
                            .withBody(lesson.body().text()));
        } else if (lesson.fixed()) {
            store.read(detected.file(Kind.LESSON, id))
                    .filter(note -> note.content().flag("unfixed"))
                    .ifPresent(note -> store.update(
                            note,
                            content -> content.with("unfixed", false)
                                    .with(
                                            "source",
                                            Json.object()
                                                    .put("session", session)
                                                    .put("uuid", lesson.stamp().record()))
                                    .with("updated", lesson.stamp().time())
                                    .withBody(new Body(content.body())
                                            .withSection(
                                                    Lesson.PROBLEM,
                                                    lesson.body().section(Lesson.PROBLEM))
                                            .withSection(Lesson.FIX, lesson.remedy())
                                            .text())));
        }
    }

    /** Each sighting is evidence. Where the hint was given, what happened next says whether it helped. */
    private void count(Detected detected, String session, FixFinder finder, Set<String> own) {
        Set<String> hinted = shown.in(session).keySet();
        var events = new LinkedHashMap<String, Event>();
        for (FixFinder.Sighting sighting : finder.sightings) {
            String id = lessonId(detected, sighting.failure());
            if (!own.contains(sighting.stamp().record()) || !detected.isKnown(Kind.LESSON, id)) continue;
            String seen = Ids.derived(id + sighting.stamp().record());
            events.put(seen, new Event(seen, id, Signal.SEEN, sighting.stamp().time()));
            boolean persisted = finder.sightings.stream()
                    .anyMatch(other -> other.persisted()
                            && other.failure()
                                    .signature()
                                    .equals(sighting.failure().signature()));
            boolean mended = finder.lessons.stream()
                    .anyMatch(lesson -> lesson.failure()
                            .signature()
                            .equals(sighting.failure().signature()));
            String outcome = Ids.derived(id + session);
            if (hinted.contains(Hints.subject(id)) && (persisted || mended))
                events.putIfAbsent(
                        outcome,
                        new Event(
                                outcome,
                                id,
                                persisted ? Signal.WEAKENED : Signal.REINFORCED,
                                sighting.stamp().time()));
        }
        feedback.record(List.copyOf(events.values()));
    }

    private void keep(Detected detected, String session, Corrections.Correction correction) {
        Conversation.Entry said = correction.said();
        String id = Ids.derived("correction " + said.record());
        if (detected.isKnown(Kind.CORRECTION, id)) return;
        String quote = Text.line(said.text(), 500);
        Point point = Point.of(quote);
        List<Note> earlier = earlierCorrections(detected).entrySet().stream()
                .filter(other -> other.getValue().isSameAs(point))
                .map(Map.Entry::getKey)
                .filter(note -> !note.session().equals(session))
                .toList();
        Optional<Note> confirmed =
                earlier.stream().filter(note -> !note.isCandidate()).findFirst();
        // The second telling confirms a point; later ones are evidence for that note, and are not said again.
        Note note = detected.write(
                Kind.CORRECTION,
                id,
                Detected.draft(Kind.CORRECTION, id, Text.clip(quote, 80), said.time(), "person", session, said.record())
                        .with("status", earlier.isEmpty() || confirmed.isPresent() ? Note.CANDIDATE : "repeated")
                        .with("repeats", earlier.stream().map(Note::id).limit(5).toList())
                        .withBody(new Body(quote)
                                .withSection("Context", "Claude had " + correction.deed())
                                .text()));
        earlierCorrections(detected).put(note, point);
        List<Note> rules = detected.catalog()
                .notes(
                        Filter.LIVE
                                .scopes(List.of(detected.project(), NoteLocation.GLOBAL))
                                .kind(Kind.RULE),
                        200);
        Stream<Note> missed = Stream.concat(
                confirmed.stream(),
                rules.stream()
                        .filter(rule -> rule.created().isBefore(said.time())
                                && Point.of(rule).isSameAs(point)));
        feedback.record(missed.map(
                        rule -> new Event(Ids.derived(rule.id() + id), rule.id(), Signal.MISSED, said.time()))
                .toList());
    }

    /** The index lags behind a backfill, so the ones written since it was read are added to the same list. */
    private static Map<Note, Point> earlierCorrections(Detected detected) {
        return detected.catalog()
                .remembered(
                        "corrections of " + detected.project(),
                        () ->
                                detected
                                        .catalog()
                                        .notes(
                                                Filter.LIVE
                                                        .scope(detected.project())
                                                        .kind(Kind.CORRECTION),
                                                1000)
                                        .stream()
                                        .collect(toMap(
                                                note -> note, Point::of, (first, _) -> first, LinkedHashMap::new)));
    }

    private static String lessonId(Detected detected, Failure failure) {
        return Hints.lessonFor(detected.catalog(), List.of(detected.project(), NoteLocation.GLOBAL), failure)
                .map(Note::id)
                .orElseGet(() -> Ids.derived(detected.project() + failure.signature()));
    }
}
