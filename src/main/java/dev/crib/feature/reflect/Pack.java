package dev.crib.feature.reflect;

import dev.crib.agent.SessionId;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Pasted;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Bookmark;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Provenance;
import dev.crib.memory.store.Quote;
import dev.crib.memory.store.Scope;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** As much of a project's unread history as one call reads. */
public record Pack(Scope project, List<Stretch> stretches, List<Note> candidates) {
    /** Part of one conversation, from after one bookmark up to the next. */
    record Stretch(Note session, Conversation conversation, Bookmark after, Bookmark until, List<Line> lines) {}

    /** What a pack held, by ids alone, so that the answer can be checked against the history as it is by then. */
    record Receipt(List<Span> spans, List<NoteId> candidates) {}

    record Span(NoteId session, Bookmark after, Bookmark until) {}

    public boolean isEmpty() {
        return stretches.isEmpty() && candidates.isEmpty();
    }

    Receipt receipt() {
        Stream<Span> spans =
                stretches.stream().map(each -> new Span(each.session().id(), each.after(), each.until()));
        return new Receipt(spans.toList(), candidates.stream().map(Note::id).toList());
    }

    Stream<Line> lines() {
        return Stream.concat(
                stretches.stream().flatMap(stretch -> stretch.lines().stream()),
                candidates.stream().map(Pack::lineOf));
    }

    /** What a pattern once took for a correction or a habit. */
    static Line lineOf(Note candidate) {
        Provenance from = candidate.provenance();
        SessionId session =
                from.session().orElseGet(() -> new SessionId(candidate.id().value()));
        String record = from.record().isEmpty() ? candidate.id().value() : from.record();
        String text = Text.line(Pasted.replaced(candidate.body().lead(), "(pasted text)"), 500);
        return new Line(
                from.origin() == Origin.PERSON ? "User" : "Noticed",
                new Quote(from.origin(), session, record, candidate.created(), text));
    }

    /** What a citation could mean: a record's whole id, or its first 8 characters or more. */
    List<Quote> cited(String id) {
        String given = id.strip().replaceAll("^\\[|]$", "");
        List<Quote> found = lines().filter(
                        line -> given.length() >= line.shortId().length()
                                && line.quote().record().startsWith(given))
                .map(Line::quote)
                .toList();
        List<Quote> exact =
                found.stream().filter(quote -> quote.record().equals(given)).toList();
        if (!exact.isEmpty()) return exact;
        return found.stream().map(Quote::record).distinct().count() == 1 ? found : List.of();
    }

    /** The evidence, as the model reads it. */
    String text() {
        var text = new StringBuilder();
        Consumer<Line> add = line -> text.append(line.render(
                cited(line.shortId()).contains(line.quote())
                        ? line.shortId()
                        : line.quote().record()));
        if (!candidates.isEmpty()) text.append("\n## Remarks from earlier sessions\n");
        candidates.stream().map(Pack::lineOf).forEach(add);
        for (Stretch stretch : stretches) {
            text.append(heading(stretch));
            stretch.lines().forEach(add);
        }
        return text.toString();
    }

    static String heading(Stretch stretch) {
        Note session = stretch.session();
        return Text.join(
                        ", ",
                        "\n## Session " + session.id(),
                        Dates.day(session.created()).toString(),
                        session.branch().isEmpty() ? "" : "on " + Text.line(session.branch(), 60),
                        session.get(Keys.UNATTENDED) ? "maybe run by a script" : "",
                        stretch.after().equals(Bookmark.START)
                                ? ""
                                : "continued from: " + Text.line(session.title(), 100))
                + "\n";
    }
}
