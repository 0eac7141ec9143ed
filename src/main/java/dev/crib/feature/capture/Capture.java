package dev.crib.feature.capture;

import dev.crib.agent.Action;
import dev.crib.agent.Agents;
import dev.crib.agent.SessionId;
import dev.crib.agent.Step.Stamp;
import dev.crib.agent.Step.ToolRun;
import dev.crib.agent.Transcripts;
import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.memory.store.Bookmark;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Conversation.Entry;
import dev.crib.memory.store.Conversation.Marker;
import dev.crib.memory.store.EntryType;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Provenance;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Summary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Reads what is new in a transcript, appends it to the conversation and rewrites the session's record. */
public record Capture(NoteStore store, Agents agents, SessionFiles files, Pauses pauses, Supplier<Learner> learners) {
    /** What has been read and not yet stored. */
    record Reading(
            LiveSession session,
            Scope project,
            Conversation before,
            List<Entry> entries,
            Marker marker,
            FixFinder fixes) {}

    /** Stores what is new, if it holds at least {@code turns} prompts. {@code recovered} marks a killed session. */
    void run(LiveSession session, int turns, boolean recovered) {
        Reading reading = read(session).orElse(null);
        if (reading == null) return;
        if (reading.entries().stream().filter(entry -> entry.type().isTyped()).count() < turns) return;
        Optional<Conversation> conversation = append(reading);
        // If another process got there first, what is new now starts elsewhere.
        if (conversation.isEmpty()) run(session, turns, recovered);
        else {
            writeRecord(reading, conversation.get(), recovered);
            learners.get().learn(reading, conversation.get());
        }
        files.dropCache();
    }

    /** Changes nothing, so many can run at once. */
    Optional<Reading> read(LiveSession session) {
        SessionId id = session.id();
        Scope project = files.projectOf(id).orElse(session.place().project());
        if (!Files.isRegularFile(session.transcript())
                || pauses.isExcluded(project)
                || files.isPurged(id)
                || files.isForgotten(project, id)) return Optional.empty();
        Path file = files.conversation(project, id);
        Conversation before = Conversation.readEnds(file);
        Marker marker = before.marker();
        Transcripts transcripts = agents.named(session.agent()).transcripts();
        long from = transcripts.resume(session.transcript(), new Transcripts.Cursor(marker.offset(), marker.check()));
        Predicate<Stamp> allowed = pauses.allowed(project, id);
        Instant purgedUntil = files.purgedUntil(project);
        Set<String> stored = (from > 0 || before.whole() ? before : Conversation.read(file)).records();
        var condenser = new Condenser(session.place().root(), marker.branch());
        var fixes = new FixFinder(session.place().root());
        long start = Math.min(from, marker.unresolved().orElse(from));
        Transcripts.Cursor reached = transcripts.read(session.transcript(), start, step -> {
            Stamp stamp = step.stamp();
            if (!allowed.test(stamp) || !stamp.time().isAfter(purgedUntil)) return;
            // Crib's own commands and their output are in the store already.
            if (step instanceof ToolRun run && run.action() instanceof Action.Ran ran && ran.callsCrib()) return;
            boolean failed = step instanceof ToolRun run && fixes.accept(run).failed();
            if (stamp.position() >= from && !stored.contains(stamp.record())) condenser.accept(step, failed);
        });
        boolean unattended = marker.unattended() || condenser.headless || !session.attended();
        var after =
                new Marker(condenser.branch, unattended, reached.position(), reached.check(), fixes.unresolvedFrom());

        return Optional.of(new Reading(session, project, before, condenser.entries, after, fixes));
    }

    /** The conversation with the reading added; empty if it has changed since it was read. */
    Optional<Conversation> append(Reading reading) {
        Conversation before = reading.before();
        if (reading.entries().isEmpty()) return Optional.of(before);
        Path file = fileOf(reading);
        return store.transact(tx -> {
            if (files.isPurged(reading.session().id()))
                return Optional.of(new Conversation(List.of(), reading.marker(), 0, true));
            if (Io.size(file) != before.length() && Conversation.read(file).length() != before.length())
                return Optional.empty();
            var entries = new ArrayList<>(reading.entries());
            if (before.entries().isEmpty()) {
                // A fork starts with a copy of its parent's history.
                Predicate<String> copied = files.heldElsewhere(
                        reading.session().place().project(), entries.getFirst().time());
                entries.removeIf(entry -> copied.test(entry.record()));
            }
            boolean worthKeeping = !before.entries().isEmpty()
                    || entries.stream().anyMatch(entry -> entry.type().isTyped() || entry.type() == EntryType.EDITED);
            return Optional.of(worthKeeping ? before.append(tx, file, entries, reading.marker()) : before);
        });
    }

    /** Says whether the record changed. */
    boolean writeRecord(Reading reading, Conversation conversation, boolean recovered) {
        if (conversation.entries().isEmpty()) return false;
        SessionId session = reading.session().id();
        Path source = fileOf(reading);
        Path file = Conversation.recordOf(source);
        FrontMatter existing = contentOf(file);
        boolean grew = conversation.length() != reading.before().length();
        boolean behind = Io.modified(file).isBefore(Io.modified(source));
        if (!grew && !behind && (!recovered || existing.get(Keys.RECOVERED))) return false;
        Summary summary = Summary.of(conversation);
        Instant updated = conversation.entries().stream()
                .filter(entry -> !entry.type().isTitle())
                .map(Entry::time)
                .max(Instant::compareTo)
                .orElseGet(store::now);
        UnaryOperator<FrontMatter> rewrite = before -> {
            FrontMatter dated = before.with(Keys.ID, NoteId.of(session).value())
                    .with(Keys.KIND, Optional.of(Kind.SESSION))
                    .with(Keys.TITLE, titleOf(before, conversation, summary))
                    .at(Keys.CREATED, conversation.entries().getFirst().time())
                    .at(Keys.UPDATED, updated);
            FrontMatter record = Provenance.by(Origin.MODEL, Optional.of(session))
                    .into(Bookmark.in(before).into(dated, conversation))
                    .with(Keys.BRANCH, conversation.marker().branch())
                    .with(Keys.UNATTENDED, conversation.marker().unattended())
                    .with(Keys.RECOVERED, recovered);
            // A model's account stands until the work goes on.
            if (!Bookmark.isUnread(record)) return record;
            return record.withBody(
                    summary.into(new Body(before.body()), !conversation.whole()).text());
        };
        FrontMatter prepared = rewrite.apply(existing);
        return store.transact(tx -> {
            boolean current = Io.size(source) <= conversation.length()
                    || Conversation.read(source).length() == conversation.length();
            if (!current || files.isPurged(session) || files.isForgotten(reading.project(), session)) return false;
            FrontMatter now = contentOf(file);
            tx.put(file, (now.equals(existing) ? prepared : rewrite.apply(now)).with(Keys.MACHINE, tx.machine()));
            return true;
        });
    }

    /** The person's own name for it comes first, then a model's. */
    private static String titleOf(FrontMatter record, Conversation conversation, Summary summary) {
        boolean distilled = !Bookmark.in(record).equals(Bookmark.START)
                && conversation.texts(EntryType.NAMED).isEmpty();
        return distilled ? record.get(Keys.TITLE) : summary.title();
    }

    private FrontMatter contentOf(Path record) {
        return store.read(record).map(Note::content).orElseGet(FrontMatter::empty);
    }

    private Path fileOf(Reading reading) {
        return files.conversation(reading.project(), reading.session().id());
    }
}
