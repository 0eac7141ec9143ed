package dev.crib.feature.capture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.agent.Step;
import dev.crib.agent.claude.Transcript;
import dev.crib.agent.claude.Transcript.Position;
import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.Diagnosis;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Conversation.Entry;
import dev.crib.memory.store.EntryType;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Machine;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads what is new in a transcript, appends it to the conversation and rewrites the session's record. */
public final class Capture {
    /** What has been read and not yet stored. */
    record Reading(
            LiveSession window,
            Path file,
            Conversation before,
            List<Entry> entries,
            ObjectNode marker,
            Observer.Stretch stretch) {}

    private final NoteStore store;
    private final SessionFiles files;
    private final Pauses pauses;

    private final Observer observer;

    public Capture(NoteStore store, SessionFiles files, Pauses pauses, Observer observer) {
        this.observer = observer;
        this.store = store;
        this.files = files;
        this.pauses = pauses;
    }

    /** Stores what is new, if it holds at least {@code turns} prompts. {@code recovered} marks a killed session. */
    public void run(LiveSession window, int turns, boolean recovered) {
        Optional<Reading> reading = read(window);
        if (reading.isEmpty()
                || reading.get().entries().stream()
                                .filter(entry -> entry.type().isTyped())
                                .count()
                        < turns) return;
        // If another process got there first, what is new now starts elsewhere.
        append(reading.get())
                .ifPresentOrElse(
                        conversation -> {
                            writeRecord(reading.get(), conversation, recovered);
                            learn(reading.get(), conversation);
                        },
                        () -> run(window, turns, recovered));
        files.dropCache();
    }

    void learn(Reading reading, Conversation conversation) {
        if (conversation.length() > reading.before().length()) reading.stretch().finish(conversation);
    }

    /** Changes nothing, so many can run at once. */
    Optional<Reading> read(LiveSession window) {
        String session = window.session();
        String project = files.projectOf(session).orElse(window.site().project());
        if (!Files.isRegularFile(window.transcript())
                || pauses.isExcluded(project)
                || files.isPurged(session)
                || files.isForgotten(project, session)) return Optional.empty();
        Path file = files.conversation(project, session);
        Conversation before = Conversation.readEnds(file);
        ObjectNode marker = before.marker().deepCopy();
        Position from = Transcript.resume(
                window.transcript(), new Position(marker.path("offset").asLong(), Json.text(marker, "check")));
        Predicate<Step.Stamp> allowed = pauses.allowed(project, session);
        Instant purgedUntil = files.purgedUntil(project);
        Set<String> stored = (from.offset() > 0 || before.whole() ? before : Conversation.read(file)).records();
        var condenser = new Condenser(window.site().root());
        Observer.Stretch stretch = observer.begin(project, session);
        Position reached = Transcript.read(
                window.transcript(),
                Math.min(from.offset(), marker.path("unresolved").asLong(Long.MAX_VALUE)),
                step -> {
                    Step.Stamp stamp = step.stamp();
                    if (!allowed.test(stamp) || !stamp.time().isAfter(purgedUntil)) return;
                    boolean failed = false;
                    if (step instanceof Step.ToolRun run && !run.call().runsCrib()) {
                        Diagnosis diagnosis = Diagnosis.of(run.call().command(), run.output(), run.failed());
                        stretch.accept(run, diagnosis);
                        failed = diagnosis.failed();
                    }
                    if (stamp.offset() < from.offset() || stored.contains(stamp.record())) return;
                    condenser.accept(step, failed);
                    if (!stamp.branch().isEmpty())
                        marker.put("branch", stamp.branch().equals("HEAD") ? "" : Text.oneLine(stamp.branch()));
                    if (stamp.headless() || !window.attended()) marker.put("unattended", true);
                });
        marker.put("offset", reached.offset()).put("check", reached.check());
        stretch.unresolvedFrom()
                .ifPresentOrElse(offset -> marker.put("unresolved", offset), () -> marker.remove("unresolved"));
        stretch.accept(
                Stream.concat(before.entries().stream(), condenser.entries().stream())
                        .toList(),
                before.entries().size());
        return Optional.of(new Reading(window, file, before, condenser.entries(), marker, stretch));
    }

    /** The conversation with the reading added; empty if it has changed since it was read. */
    Optional<Conversation> append(Reading reading) {
        Conversation before = reading.before();
        if (reading.entries().isEmpty()) return Optional.of(before);
        return store.locked(() -> {
            if (files.isPurged(reading.window().session()))
                return Optional.of(new Conversation(List.of(), reading.marker(), 0, true));
            if (Io.size(reading.file()) != before.length()
                    && Conversation.read(reading.file()).length() != before.length()) return Optional.empty();
            List<Entry> entries = reading.entries();
            if (before.entries().isEmpty()) {
                // A fork starts with a copy of its parent's history.
                Predicate<String> copied = files.heldElsewhere(
                        reading.window().site().project(), entries.getFirst().time());
                entries = entries.stream()
                        .filter(entry -> !copied.test(entry.record()))
                        .toList();
            }
            boolean worthKeeping = !before.entries().isEmpty()
                    || entries.stream().anyMatch(entry -> entry.type().isTyped() || entry.type() == EntryType.EDITED);
            return Optional.of(worthKeeping ? before.append(store, reading.file(), entries, reading.marker()) : before);
        });
    }

    /** Says whether the record changed. */
    boolean writeRecord(Reading reading, Conversation conversation, boolean recovered) {
        if (conversation.entries().isEmpty()) return false;
        String session = reading.window().session();
        Path file = Conversation.recordOf(reading.file());
        FrontMatter existing = store.read(file).map(Note::content).orElseGet(FrontMatter::empty);
        boolean grew = conversation.length() != reading.before().length();
        boolean behind = Io.modified(file).isBefore(Io.modified(reading.file()));
        if (!grew && !behind && (!recovered || existing.flag("recovered"))) return false;
        Summary summary = Summary.of(conversation);
        FrontMatter record = existing.with("id", SessionFiles.id(session))
                .with("kind", Kind.SESSION.toString())
                .with("title", summary.title())
                .with("created", conversation.entries().getFirst().time())
                .with(
                        "updated",
                        conversation.entries().stream()
                                .filter(entry -> entry.type() != EntryType.TITLED)
                                .map(Entry::time)
                                .max(Instant::compareTo)
                                .orElseGet(Instant::now))
                .with("origin", "model")
                .with("branch", Json.text(conversation.marker(), "branch"))
                .with("source", Json.object().put("session", session))
                .with("machine", Machine.id(store))
                .with("unattended", conversation.marker().path("unattended").asBoolean())
                .with("recovered", recovered)
                .withBody(summary.into(new Body(existing.body()), !conversation.whole())
                        .text());
        return store.locked(() -> {
            boolean current = Io.size(reading.file()) <= conversation.length()
                    || Conversation.read(reading.file()).length() == conversation.length();
            if (!current || files.isPurged(session) || files.isForgotten(Io.name(Io.parent(Io.parent(file))), session))
                return false;
            store.put(file, record);
            return true;
        });
    }
}
