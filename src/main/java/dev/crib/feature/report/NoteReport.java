package dev.crib.feature.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteListing;
import dev.crib.memory.store.Provenance;
import java.util.List;
import java.util.Optional;

/**
 * A note in full, with where it came from and how far it is trusted.
 *
 * @param remarks what has changed in the repository since it was written
 * @param conversation for a session, what was said, if that was asked for
 */
public record NoteReport(Note note, Confidence confidence, List<String> remarks, Optional<String> conversation) {
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    record Listing(
            @JsonUnwrapped NoteListing note,
            double confidence,
            long seen,
            String body,
            List<String> keywords,
            ObjectNode frontMatter,
            Optional<String> conversation) {}

    public static NoteReport of(Note note, Confidence confidence) {
        return new NoteReport(note, confidence, List.of(), Optional.empty());
    }

    public static String conversationOf(Note note) {
        if (note.kind() != Kind.SESSION) return "";
        return Conversation.of(note).entries().stream()
                .map(entry -> entry.type().label() + ": " + Text.quote(Redactor.redact(entry.text())))
                .collect(joining("\n"));
    }

    public String text() {
        Provenance from = note.provenance();
        String facts = Text.join(
                " · ",
                note.scope().name(),
                note.isLive() ? note.status() : note.shelf().toString(),
                fact("topic", List.of(note.topic())),
                fact("branch", List.of(note.branch())),
                note.get(Keys.RECOVERED) ? "recovered" : "",
                note.kind() == Kind.LESSON ? "seen " + Text.count(seen(), "time") : "",
                Kind.KNOWLEDGE.contains(note.kind())
                        ? "from " + from.origin().description + ", confidence " + confidence.of(note)
                        : "",
                fact("made from", from.sources().map(NoteId::value).toList()),
                fact("triggers", note.get(Keys.TRIGGERS)),
                fact("files", note.get(Keys.FILES)),
                fact("requests", note.get(Keys.REQUESTS)),
                fact(
                        "replaces",
                        note.get(Keys.SUPERSEDES).stream().map(NoteId::value).toList()),
                fact("replaced by", List.of(note.get(Keys.SUPERSEDED_BY))),
                fact("agents", note.get(Keys.AGENTS)));
        String head = note.label() + " " + note.title() + "\n" + facts + "\n" + note.path();
        String text = Text.join("\n\n", head, note.text(), quotes(from), fact("Since it was written:", remarks));
        if (note.kind() != Kind.SESSION) return text;
        if (conversation.isPresent()) return text + "\n\n## Conversation\n\n" + conversation.get();
        return text + "\n\n`crib show --conversation " + note.id() + "` gives what was said.";
    }

    @JsonValue
    Listing listing() {
        ObjectNode keys = note.content().values();
        return new Listing(
                note.listing(), confidence.of(note), seen(), note.text(), note.keywords(), keys, conversation);
    }

    private static String quotes(Provenance from) {
        if (from.quotes().isEmpty()) return "";
        return from.quotes().stream()
                .map(quote -> "\n- " + Dates.day(quote.time()) + ", session "
                        + quote.session().start() + ", " + quote.by().description + ": " + Text.oneLine(quote.text()))
                .collect(joining("", "It rests on:", ""));
    }

    private long seen() {
        return confidence.count(note, Feedback.Signal.SEEN);
    }

    private static String fact(String name, List<String> values) {
        return String.join("", values).isEmpty() ? "" : name + " " + String.join(", ", values);
    }
}
