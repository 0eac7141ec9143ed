package dev.crib.feature.report;

import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Body;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Citations;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteMerge;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Transaction;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A day's entry, written from that day's records. Writing it again keeps what was added by hand. */
public final class Diary {
    private Diary() {}

    public static Note write(Transaction tx, Memory memory, Instant date, String reflection) {
        Scope project = memory.place().project();
        LocalDate day = Dates.day(date);
        Instant start = day.atStartOfDay(ZoneId.systemDefault()).toInstant();
        Instant end = day.plusDays(1).atStartOfDay(ZoneId.systemDefault()).toInstant();
        Filter recent = Filter.SEARCHABLE.scope(project).since(start);
        List<Note> notes = memory.catalog().notes(recent).reversed().stream()
                .filter(note -> note.created().isBefore(end))
                .toList();
        List<Note> sessions =
                notes.stream().filter(note -> note.kind() == Kind.SESSION).toList();
        if (sessions.isEmpty() && reflection.isEmpty())
            throw new CribException("No session was recorded on " + day + ". Give --date, or some text of your own.");
        String name = day + "-" + tx.machine();
        Path file = tx.store().folder(project).resolve(Kind.DIARY.folder(), name + ".md");
        FrontMatter blank = Author.unattached(Origin.MODEL, start)
                .draft(NoteId.derived(project + name), Kind.DIARY, "Diary of " + day, "")
                .with(Keys.DETECTED, true);
        FrontMatter content = tx.store().read(file).map(Note::content).orElse(blank);
        Body body =
                refill(new Body(content.body()), Body.DONE, sessions.stream().map(Diary::outcome));
        Stream<String> decided = titles(notes, Set.of(Kind.DECISION), start);
        body = refill(body, Body.DECISIONS, Stream.concat(decided, items(sessions, Body.DECISIONS)));
        body = refill(body, "Learned", titles(notes, Set.of(Kind.LESSON, Kind.RULE, Kind.CORRECTION), start));
        body = refill(body, "Next time", Stream.concat(items(sessions, Body.TODOS), items(sessions, Body.QUESTIONS)));
        Body added = new Body("").withSection(Body.REFLECTION, reflection);
        FrontMatter own = FrontMatter.empty().withBody(added.text());
        return tx.put(file, NoteMerge.of(content.withBody(body.text()), own));
    }

    private static String outcome(Note session) {
        List<String> done = session.body().items(Body.DONE);
        return cite(session.title(), session) + (done.isEmpty() ? "" : ": " + done.getLast());
    }

    /** A line that cites nothing is the person's. */
    private static Body refill(Body body, String section, Stream<String> items) {
        Stream<String> own = body.section(section)
                .lines()
                .filter(line -> Citations.in(line).findAny().isEmpty());
        Stream<String> lines = Stream.concat(items.map(item -> "- " + Text.oneLine(item)), own);
        return body.withSection(section, Text.trimLines(lines.collect(joining("\n"))));
    }

    private static Stream<String> titles(List<Note> notes, Set<Kind> kinds, Instant start) {
        return notes.stream()
                .filter(note -> kinds.contains(note.kind()) && !note.created().isBefore(start))
                .map(note -> cite(note.title(), note));
    }

    private static Stream<String> items(List<Note> sessions, String section) {
        return sessions.stream()
                .flatMap(note -> note.body().items(section).stream().map(item -> cite(item, note)));
    }

    private static String cite(String text, Note source) {
        return text + " [" + source.id() + "]";
    }
}
