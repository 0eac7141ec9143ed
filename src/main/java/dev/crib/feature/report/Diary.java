package dev.crib.feature.report;

import dev.crib.base.text.Body;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Detected;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Machine;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A day's entry, written from that day's records. Writing it again keeps what was added by hand. */
public final class Diary {
    private static final String REFLECTION = "Reflection";

    private Diary() {}

    public static Note write(NoteStore store, Catalog catalog, String project, Instant date, String reflection) {
        LocalDate day = Dates.day(date);
        Instant start = day.atStartOfDay(ZoneId.systemDefault()).toInstant();
        Instant end = day.plusDays(1).atStartOfDay(ZoneId.systemDefault()).toInstant();
        List<Note> notes = catalog.notes(Filter.SEARCHABLE.scope(project).since(start)).reversed().stream()
                .filter(note -> note.created().isBefore(end))
                .toList();
        List<Note> sessions =
                notes.stream().filter(note -> note.kind() == Kind.SESSION).toList();
        if (sessions.isEmpty() && reflection.isEmpty())
            throw new CribException("No session was recorded on " + day + ". Give --date, or some text of your own.");
        String name = day + "-" + Machine.id(store);
        Path file = store.folder(project).resolve(Kind.DIARY.folder()).resolve(name + ".md");
        return store.locked(() -> {
            FrontMatter content = store.read(file)
                    .map(Note::content)
                    .orElseGet(() -> Detected.draft(
                            Kind.DIARY, Ids.derived(project + name), "Diary of " + day, start, "model", "", ""));
            var body = new Body(content.body());
            String thoughts = body.section(REFLECTION).contains(reflection)
                    ? body.section(REFLECTION)
                    : (body.section(REFLECTION) + "\n\n" + reflection).strip();
            return store.put(
                    file,
                    content.withBody(body.withItems(
                                    Body.DONE,
                                    sessions.stream()
                                            .map(note -> note.title() + " [" + note.id() + "]"
                                                    + note.body().items(Body.DONE).reversed().stream()
                                                            .findFirst()
                                                            .map(done -> ": " + done)
                                                            .orElse(""))
                                            .toList())
                            .withItems(
                                    Body.DECISIONS,
                                    Stream.concat(
                                                    titles(notes, Set.of(Kind.DECISION), start),
                                                    items(sessions, Body.DECISIONS))
                                            .toList())
                            .withItems(
                                    "Learned",
                                    titles(notes, Set.of(Kind.LESSON, Kind.RULE, Kind.CORRECTION), start)
                                            .toList())
                            .withItems("Next time", items(sessions, Body.TODOS).toList())
                            .withSection(REFLECTION, thoughts)
                            .text()));
        });
    }

    private static Stream<String> titles(List<Note> notes, Set<Kind> kinds, Instant start) {
        return notes.stream()
                .filter(note -> kinds.contains(note.kind()) && !note.created().isBefore(start))
                .map(note -> note.title() + " [" + note.id() + "]");
    }

    /** Every line names its source, by which a purge finds it. */
    private static Stream<String> items(List<Note> sessions, String section) {
        return sessions.stream()
                .flatMap(note -> note.body().items(section).stream().map(item -> item + " [" + note.id() + "]"));
    }
}
