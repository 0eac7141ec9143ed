package dev.crib.feature.capture;

import dev.crib.agent.SessionId;
import dev.crib.agent.Step;
import dev.crib.base.system.Config;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Ids;
import dev.crib.base.text.LintFindings.Finding;
import dev.crib.base.text.Shell.Call;
import dev.crib.base.text.Trigger;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Filter.Mark;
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
import dev.crib.memory.store.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Learns from each stretch of a session as it is captured. One serves a single capture, or a whole backfill. */
public final class Learner {
    private final NoteStore store;
    private final Feedback feedback;
    private final Supplier<Catalog> catalog;
    private final Function<SessionId, Predicate<NoteId>> hinted;
    private final HouseRules rules;
    private final Config config;

    /** These may not have reached the index yet. */
    private final List<Note> written = new ArrayList<>();

    /** {@code hinted} tells which lessons a session was given as hints. */
    public Learner(
            NoteStore store,
            Feedback feedback,
            Supplier<Catalog> catalog,
            Function<SessionId, Predicate<NoteId>> hinted,
            HouseRules rules,
            Config config) {
        this.store = store;
        this.feedback = feedback;
        this.catalog = catalog;
        this.hinted = hinted;
        this.rules = rules;
        this.config = config;
    }

    /** Called once the reading is stored. */
    void learn(Capture.Reading reading, Conversation conversation) {
        FixFinder fixes = reading.fixes();
        if (!config.isOn(Setting.LEARN)
                || conversation.length() <= reading.before().length()
                || (fixes.sightings.isEmpty() && fixes.successes.isEmpty())) return;
        // What a fork copied from its parent is the parent's.
        Set<String> own = conversation.records();
        SessionId session = reading.session().id();
        Catalog known = catalog.get();
        store.change(tx -> {
            var detected = new Detected(tx, known, reading.project());
            for (Lesson lesson : fixes.lessons) {
                if (own.contains(lesson.stamp().record())
                        && !lesson.holdsSecret()
                        && !rules.forbid(
                                lesson.remedy(),
                                detected,
                                reading.session().place().root()))
                    keep(detected, author(session, lesson.stamp()), lesson);
            }
            for (LintWatch.Met met : fixes.lint.cleared)
                if (own.contains(met.stamp().record())) keep(detected, author(session, met.stamp()), met.finding());
            count(detected, session, fixes, own);
            dropFalseTriggers(detected, fixes.successes);
        });
    }

    private static Author author(SessionId session, Step.Stamp stamp) {
        return new Author(Provenance.quoting(Origin.TOOL, session, stamp.record()), "", stamp.time());
    }

    private void keep(Detected detected, Author author, Lesson lesson) {
        Optional<NoteId> known = lesson.failure().signatures().stream()
                .flatMap(each -> detected.known(each).stream())
                .findFirst();
        NoteId id = known.orElseGet(() -> detected.newId(lesson.signature()));
        if (known.isEmpty()) written.add(detected.write(id, lesson.into(author.draft(id, Kind.LESSON, "", ""))));
        else detected.own(id).ifPresent(note -> renew(detected.tx(), author, note, lesson));
    }

    private static void renew(Transaction tx, Author author, Note note, Lesson lesson) {
        // Version 0.1 kept whole commands, and no trigger.
        if (!note.topic().equals(Lesson.TOPIC))
            tx.replace(
                    note,
                    content -> lesson.into(author.provenance().into(content).at(Keys.UPDATED, author.time())));
        else if (!note.content().has(Keys.TRIGGERS) && !lesson.triggers().isEmpty())
            tx.update(note, content -> content.with(Keys.TRIGGERS, lesson.triggers()));
    }

    /** One lesson for each type of file lists its rules. */
    private static void keep(Detected detected, Author author, Finding finding) {
        NoteId id = detected.newId(finding.signature());
        if (detected.known(finding.signature()).isEmpty()) {
            String title = "Lint rules that this project enforces in " + finding.glob();
            detected.write(
                    id,
                    author.draft(id, Kind.LESSON, title, finding.rule())
                            .with(Keys.TOPIC, "lint")
                            .with(Keys.SIGNATURE, finding.signature())
                            .with(Keys.FILES, List.of(finding.glob())));
        } else {
            detected.own(id)
                    .filter(note -> !List.of(note.text().split(", ")).contains(finding.rule()))
                    .ifPresent(note -> detected.tx()
                            .update(
                                    note,
                                    content -> content.at(Keys.UPDATED, author.time())
                                            .withBody(note.text() + ", " + finding.rule())));
        }
    }

    /** Each sighting is evidence. Where the hint was given, what happened next says whether it helped. */
    private void count(Detected detected, SessionId session, FixFinder fixes, Set<String> own) {
        Predicate<NoteId> wasHinted = hinted.apply(session);
        var events = new LinkedHashMap<String, Event>();
        for (FixFinder.Sighting sighting : fixes.sightings) {
            Step.Stamp stamp = sighting.stamp();
            if (!own.contains(stamp.record())) continue;
            boolean mended =
                    fixes.lessons.stream().anyMatch(lesson -> lesson.stamp().equals(stamp));
            for (NoteId id : sighting.diagnosis()
                    .signatures()
                    .flatMap(each -> detected.known(each).stream())
                    .toList()) {
                String seen = Ids.derived(id + stamp.record());
                events.put(seen, new Event(seen, id, Signal.SEEN, stamp.time()));
                if (!wasHinted.test(id)) continue;
                // A failure that persisted outweighs one that was mended.
                String outcome = Ids.derived(id + session.value());
                if (sighting.persisted()) events.put(outcome, new Event(outcome, id, Signal.WEAKENED, stamp.time()));
                else if (mended) events.putIfAbsent(outcome, new Event(outcome, id, Signal.REINFORCED, stamp.time()));
            }
        }
        feedback.record(detected.tx(), List.copyOf(events.values()));
    }

    /** A command that can work as it is must not be headed off. Its lesson waits until it is learned again. */
    private void dropFalseTriggers(Detected detected, List<List<Call>> successes) {
        Filter triggered =
                Filter.LIVE.scope(detected.project()).kind(Kind.LESSON).with(Mark.DETECTED, Mark.TRIGGERED);
        Stream.concat(detected.catalog().notes(triggered).stream(), written.stream())
                .filter(note -> note.get(Keys.TRIGGERS).stream()
                        .map(Trigger::of)
                        .anyMatch(trigger -> successes.stream().anyMatch(trigger::namesMistakeIn)))
                .flatMap(note -> detected.own(note.id()).stream())
                .filter(note -> note.content().has(Keys.TRIGGERS))
                .forEach(note -> detected.tx().update(note, content -> content.with(Keys.TRIGGERS, List.of())));
    }
}
