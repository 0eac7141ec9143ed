package dev.crib.app;

import static java.util.function.Predicate.not;

import dev.crib.agent.Agent;
import dev.crib.agent.Agents;
import dev.crib.agent.HookCall;
import dev.crib.agent.HookEvent;
import dev.crib.agent.SessionId;
import dev.crib.base.system.Environment;
import dev.crib.feature.capture.AgentEdits;
import dev.crib.feature.capture.Pauses;
import dev.crib.feature.capture.Recorder;
import dev.crib.feature.capture.SessionFiles;
import dev.crib.feature.context.ContextLevel;
import dev.crib.feature.context.ContextState;
import dev.crib.feature.context.Mailboxes;
import dev.crib.feature.notes.Continuation;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.LiveSessions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.ProjectLocator;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Purged;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Summary;
import dev.crib.memory.store.Workplace;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;

/** A live session's life: the project that it is bound to, and what is recorded of it. */
record Sessions(
        NoteStore store,
        Agents agents,
        Projects projects,
        ProjectLocator locator,
        LiveSessions live,
        Recorder recorder,
        SessionFiles files,
        Pauses pauses,
        AgentEdits edits) {
    /** Binds it to its project when it starts, or at its first event if Crib missed the start. */
    LiveSession bind(Agent agent, Environment hook, HookCall call, Background background) {
        SessionId id = call.session().orElseThrow();
        Optional<LiveSession> known = live.get(id);
        if (known.isPresent() && !(call.event() instanceof HookEvent.SessionStarted)) {
            if (call.contextSize() == 0 || call.contextSize() == known.get().contextSize()) return known.get();
            LiveSession resized = known.get().withContextSize(call.contextSize());
            live.save(resized);
            return resized;
        }
        store.checkFormat();
        Workplace place = known.map(LiveSession::place)
                .filter(bound -> projects.exists(bound.project()))
                .orElseGet(() -> locator.register(call.launchFolder(), hook.get(Environment.WORKSPACE)));
        Instant started =
                known.filter(not(live::isOver)).map(LiveSession::started).orElseGet(store::now);
        long size = known.map(LiveSession::contextSize).orElse(call.contextSize());
        var session = new LiveSession(
                id, agent.name(), place, call.transcript(), call.pid(), call.attended(), started, false, size);
        background.sessionOpened(session);
        live.save(session);
        agent.hooks().putOnPath(hook);
        return session;
    }

    /** The project of a session that may not be bound yet. */
    Scope projectOf(Environment hook, HookCall call) {
        return placeOf(call.session())
                .orElseGet(() -> locator.find(call.launchFolder(), hook.get(Environment.WORKSPACE)))
                .project();
    }

    Optional<Workplace> placeOf(Optional<SessionId> session) {
        return session.flatMap(live::get).map(LiveSession::place);
    }

    /** Records what is new first. */
    Conversation conversation(LiveSession session) {
        recorder.now(session);
        return files.conversationOf(session);
    }

    OptionalInt percentFull(LiveSession session) {
        return ContextLevel.percentOf(session, agents.named(session.agent()).transcripts());
    }

    Note saveContinuation(LiveSession session, Memory memory) {
        Summary summary = Summary.of(conversation(session));
        WorkState state = memory.state();
        return store.transact(tx -> Continuation.write(tx, session, summary, state));
    }

    /** Completes those that are over, and drops what was kept for them. */
    void sweep() {
        recorder.sweep();
        new Mailboxes(store).sweep(live);
        ContextState.sweep(store);
    }

    void forget(Purged purged) {
        live.all().stream()
                .filter(session -> purged.includes(session.place().project()))
                .forEach(live::remove);
    }
}
