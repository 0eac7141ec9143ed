package dev.crib.feature.notes;

import static java.util.Comparator.comparingLong;

import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Redactor;
import dev.crib.feature.capture.Lesson;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Feedback.Signal;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Workplace;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The rules, with how often each was missed, and which mistakes have earned a hard rule. */
public record Rulebook(NoteStore store, Catalog catalog, Confidence confidence) {
    private static final int STRIKES = 3;

    public List<Note> rules(Workplace site) {
        return catalog.notes(Filter.LIVE
                .scopes(site.scopes())
                .kinds(Set.of(Kind.RULE, Kind.CORRECTION))
                .marked(Filter.Mark.CONFIRMED));
    }

    public List<Note> candidates(Workplace site) {
        return catalog.notes(Filter.LIVE.scopes(site.scopes()).marked(Filter.Mark.CANDIDATE));
    }

    public long misses(Note note) {
        return confidence.count(note, Signal.MISSED)
                + note.content().values().path("missed").asInt();
    }

    /** On how many days its mistake was made. */
    public long days(Note note) {
        Stream<Instant> tellings = note.kind() != Kind.CORRECTION
                ? Stream.empty()
                : Stream.concat(
                                Stream.of(note),
                                catalog.notes(Filter.ANY.ids(note.content().list("repeats")), 10).stream())
                        .map(Note::created);
        return Stream.concat(tellings, confidence.mistakes(note))
                .map(Dates::day)
                .distinct()
                .count();
    }

    /** Missed three times, or made on three days. The worst come first. */
    public List<Note> repeatOffenders(Workplace site) {
        Filter visible = Filter.LIVE.scopes(site.scopes());
        return Stream.of(
                        visible.ids(confidence.mostOften(Set.of(Signal.MISSED, Signal.SEEN), 40)),
                        visible.kind(Kind.RULE))
                .flatMap(filter -> catalog.notes(filter, 40).stream())
                .distinct()
                .filter(note -> confidence.isTrusted(note) && (misses(note) >= STRIKES || days(note) >= STRIKES))
                .sorted(comparingLong(note -> -confidence.eventsOf(note).size()))
                .toList();
    }

    /** Makes a candidate or any other note a rule, in the given words if there are any. */
    public Note approve(Note note, String wording) {
        return store.replace(note, content -> {
            FrontMatter approved = content.with("status", "")
                    .with("detected", false)
                    .with("updated", Instant.now())
                    .with(
                            "kind",
                            (note.kind() == Kind.PREFERENCE || note.kind() == Kind.FACT ? note.kind() : Kind.RULE)
                                    .toString());
            String text = Redactor.redact(wording);
            return text.isEmpty()
                    ? approved
                    : approved.with("title", Note.titleOf(text))
                            .withBody(new Body(text)
                                    .withSection("Evidence", content.body().replace("## ", ""))
                                    .text());
        });
    }

    /** Saves a lesson that a person or Claude has put into words. */
    public Note learn(String scope, Author author, String problem, String fix, List<String> triggers) {
        String title = Note.titleOf(Redactor.redact(problem));
        Body body = new Body("").withSection(Lesson.PROBLEM, problem).withSection(Lesson.FIX, fix);
        return catalog.notes(Filter.LIVE.scope(scope).kind(Kind.LESSON).titled(title), 10).stream()
                .filter(same -> same.body().section(Lesson.PROBLEM).equals(problem))
                .findFirst()
                .map(same -> store.replace(
                        same,
                        content -> content.with(
                                        "triggers",
                                        Stream.concat(content.list("triggers").stream(), triggers.stream())
                                                .distinct()
                                                .toList())
                                .with("updated", Instant.now())
                                .withBody(body.text())))
                .orElseGet(() -> store.create(
                        scope, "", author.draft(Kind.LESSON, title, body.text()).with("triggers", triggers)));
    }
}
