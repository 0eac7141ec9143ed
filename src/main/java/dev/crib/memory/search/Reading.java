package dev.crib.memory.search;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.Json;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Message;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Projects;
import java.util.stream.Stream;

/** A note in full, with where it came from and how far it is trusted. */
public record Reading(Confidence confidence, boolean withConversation) {
    public String text(Note note) {
        String facts = Stream.of(
                        Projects.nameOf(note.scope()),
                        note.isLive() ? note.status() : note.place().shelf().toString(),
                        note.topic().isEmpty() ? "" : "topic " + note.topic(),
                        note.branch().isEmpty() ? "" : "branch " + note.branch(),
                        note.content().flag("recovered") ? "recovered" : "",
                        note.kind() == Kind.LESSON
                                ? "seen " + Text.count(confidence.count(note, Feedback.Signal.SEEN), "time")
                                : "",
                        Kind.KNOWLEDGE.contains(note.kind())
                                ? "from "
                                        + (note.origin().equals("person")
                                                ? "a person"
                                                : note.origin().equals("model") ? "Claude" : "tool output")
                                        + ", confidence " + confidence.of(note)
                                : "")
                .filter(fact -> !fact.isEmpty())
                .collect(joining(" · "));
        String more = note.kind() != Kind.SESSION
                ? ""
                : withConversation
                        ? "\n\n## Conversation\n\n" + conversation(note)
                        : "\n\n`crib show --conversation " + note.id() + "` gives what was said.";
        return Message.label(note) + " " + note.title() + "\n" + facts + "\n" + note.path() + "\n\n"
                + note.content().body() + more;
    }

    public ObjectNode json(Note note) {
        ObjectNode json = note.toJson()
                .put("confidence", confidence.of(note))
                .put("seen", confidence.count(note, Feedback.Signal.SEEN))
                .put("body", note.content().body());
        json.set("keywords", Json.array(note.keywords()));
        json.set("frontMatter", note.content().values());
        return withConversation ? json.put("conversation", conversation(note)) : json;
    }

    private static String conversation(Note note) {
        if (note.kind() != Kind.SESSION) return "";
        return Conversation.of(note).entries().stream()
                .map(entry -> entry.type().label() + ": " + Message.quote(Redactor.redact(entry.text())))
                .collect(joining("\n"));
    }
}
