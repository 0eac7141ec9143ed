package dev.crib.app;

import static java.util.stream.Collectors.joining;

import dev.crib.agent.Action;
import dev.crib.agent.HookCall;
import dev.crib.agent.HookEvent;
import dev.crib.agent.HookReply;
import dev.crib.agent.Injection;
import dev.crib.agent.Verdict;
import dev.crib.base.system.Config;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import dev.crib.feature.context.ContextLevel;
import dev.crib.feature.context.ContextState;
import dev.crib.feature.context.Hints;
import dev.crib.feature.context.InjectionLog;
import dev.crib.feature.context.Mailboxes;
import dev.crib.feature.context.Message;
import dev.crib.feature.context.News;
import dev.crib.feature.context.Nomination;
import dev.crib.feature.context.NominationLog;
import dev.crib.feature.context.Nominator;
import dev.crib.feature.context.Notices;
import dev.crib.feature.context.Recall;
import dev.crib.feature.notes.Continuation;
import dev.crib.feature.notes.Visits;
import dev.crib.memory.search.Drift;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.Mentions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Summary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one event of one session does, and what it says. */
final class SessionHook {
    private final Hooks hooks;
    private final Hooks.Request request;
    private final LiveSession session;
    private final Sessions sessions;
    private final Memories memories;
    private final Background background;
    private final NoteStore store;
    private final Config config;
    private final ContextState context;
    private final boolean inSubagent;
    private final List<String> warnings = new ArrayList<>();
    private Notices.Delivery notices = Notices.Delivery.NONE;
    private @Nullable Nomination nomination;
    private @Nullable Memory memory;
    private @Nullable Drift drift;

    SessionHook(Hooks hooks, Hooks.Request request, LiveSession session) {
        this.hooks = hooks;
        this.request = request;
        this.session = session;
        sessions = hooks.sessions();
        memories = hooks.memories();
        background = hooks.background();
        store = sessions.store();

        config = hooks.settings().under(request.environment());
        context = ContextState.of(store, session.id(), request.call().subagent());
        inSubagent = request.call().subagent().isPresent();
    }

    Hooks.Reply reply(Verdict verdict) {
        HookCall call = request.call();
        Message message = context.add(
                switch (call.event()) {
                    case HookEvent.SessionStarted(HookEvent.Start start) -> withNotices(start(start));
                    case HookEvent.Prompted(String typed) -> prompt(typed);
                    // A call that is refused may take its context with it.
                    case HookEvent.ActionProposed(Action action) ->
                        verdict.stops() ? Message.NONE : withNotices(before(action));
                    case HookEvent.ActionFinished finished -> withNotices(after(finished));
                    case HookEvent.SubagentStarted(String type) -> Recall.forSubagent(memory(), type, this::aside);
                    case HookEvent.TurnEnded _ -> capture(session, config.number(Setting.CAPTURE_EVERY));
                    case HookEvent.Compacting _ -> milestone(session);
                    case HookEvent.SessionEnded _ -> end();
                    case HookEvent.Unrecognised _ -> Message.NONE;
                });
        // Saved before it is printed, so that a hook running beside this one does not say it too.
        context.save();
        var reply = new HookReply(
                message.isEmpty() ? "" : Injection.wrap(message.text()),
                warnings.stream().map(line -> "Crib: " + line).collect(joining("\n")),
                verdict);
        return new Hooks.Reply(request.agent().hooks().render(call, reply), printed -> {
            notices.claims().forEach(claim -> claim.settle(printed));
            if (!printed) context.retract(message);
            else if (!message.isEmpty()) new InjectionLog(store).add(session, call.name(), message);
            // After the reply, so that no hook waits for it.
            if (printed && nomination != null)
                new NominationLog(store).add(session.place().project(), nomination);
            List<Path> edited =
                    call.event() instanceof HookEvent.ActionFinished finished ? edited(finished) : List.of();
            if (!edited.isEmpty() && mayLearn())
                edited.forEach(file -> sessions.edits().keep(session.place(), file));
        });
    }

    private Message start(HookEvent.Start start) {
        if (start != HookEvent.Start.RESUMED) context.reset();
        Optional<Summary> compacted = start == HookEvent.Start.COMPACTED
                ? Optional.of(Summary.of(sessions.conversation(session)))
                : Optional.empty();
        if (sessions.recorder().catchUp(session)) background.awaitWrites();
        background.refresh();
        Stream.concat(memories.problems().current().stream(), hooks.settings().faults().stream())
                .limit(1)
                .forEach(warnings::add);
        warnOfNews();
        return brief(compacted);
    }

    private Message brief(Optional<Summary> compacted) {
        if (memories.settleBranches(session.place())) background.awaitWrites();
        memory = memories.at(session.place());
        Message briefing = hooks.briefings().write(memory(), config, context, Optional.of(session.id()), compacted);
        context.briefedOn(memory().branch());
        return context.add(briefing);
    }

    private Message prompt(String typed) {
        background.turnStarted(session);
        background.refresh();
        warnOfNews();
        // Notices first: recall would otherwise quote a changed note without saying that it changed.
        Message news = context.add(withNotices(afterSwitch().and(fullness())));
        if (typed.isEmpty()) return Nomination.NONE.after(news);
        // Before recall, which then leaves out the notes that a nomination gives.
        Nomination nominated = nominate(typed);
        return nominated.after(
                config.isOn(Setting.RECALL)
                        ? news.and(recall(typed, nominated.message().text().length()))
                        : news);
    }

    private Nomination nominate(String typed) {
        if (inSubagent || !session.attended() || !mayLearn()) return Nomination.NONE;
        nomination = new Nominator(memory(), NoteId.of(session.id()), context, new NominationLog(store))
                .forPrompt(typed, config.list(Setting.CORRECTION_PHRASES));
        context.add(nomination.message());
        return nomination;
    }

    private Message recall(String typed, int taken) {
        Message hints = context.add(hints().aboutFilesIn(typed));
        Path root = session.place().root();
        return hints.and(Recall.forPrompt(
                memory(), session.id(), context, typed, taken, note -> drift().asideOnRecall(note, root)));
    }

    private Message before(Action action) {
        return action instanceof Action.Ran(String command) ? hints().beforeCommand(command) : aboutFiles(action);
    }

    private Message after(HookEvent.ActionFinished finished) {
        hooks.subscribers().writtenBy(session.id(), edited(finished));
        if (!(finished.action() instanceof Action.Ran(String command)))
            return aboutFiles(finished.action()).and(fullness());
        Message hint = finished.outcome() == HookEvent.Outcome.INTERRUPTED
                ? Message.NONE
                : hints().afterCommand(command, finished.output(), finished.outcome() == HookEvent.Outcome.FAILED);
        return hint.and(command.contains("git") || command.contains("gh ") ? afterSwitch() : Message.NONE)
                .and(fullness());
    }

    /** What belongs to the branch that has been switched to. */
    private Message afterSwitch() {
        boolean switched =
                !inSubagent && context.wasBriefedElsewhere(session.place().branch());
        return switched ? brief(Optional.empty()) : Message.NONE;
    }

    /** When the context has filled up to a level that it had not reached, does what that level calls for. */
    private Message fullness() {
        int percent = inSubagent ? 0 : sessions.percentFull(session).orElse(0);
        ContextLevel level = ContextLevel.reachedAt(percent).orElse(null);
        if (level == null || context.hasReached(level)) return Message.NONE;
        Runnable checkpoint = () -> {
            if (level == ContextLevel.NEARLY_FULL) sessions.saveContinuation(session, memory());
            else if (level != ContextLevel.HALF) sessions.recorder().now(session);
        };
        boolean saved = isRecording()
                && memories.problems().attempt("checkpoint", "The conversation could not be saved", checkpoint);
        warnings.add(level.message(percent, saved));
        return new Message(warnings.getLast(), List.of(ContextState.reaching(level)));
    }

    private Message end() {
        sessions.live().save(session.end());
        // Work went on after the continuation was saved, so it is brought up to date.
        if (Files.exists(Continuation.file(store, session))) sessions.saveContinuation(session, memory());
        return milestone(session.end());
    }

    private Message milestone(LiveSession captured) {
        capture(captured, 1);
        background.milestone();
        return Message.NONE;
    }

    private Message capture(LiveSession captured, int every) {
        if (inSubagent) return Message.NONE;
        if (captured.attended()) new Visits(store).record(captured);
        background.turnEnded(captured, every);
        return Message.NONE;
    }

    private Message withNotices(Message message) {
        if (inSubagent) return message;
        int room = HookReply.MAX_CONTEXT - context.add(message).text().length();
        notices = Notices.take(new Mailboxes(store), session.id(), this::memory, context, room);
        return message.and(notices.message());
    }

    /** Only where a person will see it. */
    private void warnOfNews() {
        if (session.attended()) warnings.addAll(new News(store.layout()).take());
    }

    /** Capture reports a damaged list of pauses, which must not cost the prompt its recall. */
    private boolean mayLearn() {
        try {
            return config.isOn(Setting.LEARN) && isRecording();
        } catch (CribException _) {
            return false;
        }
    }

    private boolean isRecording() {
        return sessions.pauses().isRecording(session.place().project());
    }

    private Hints hints() {
        return new Hints(memory(), context, this::aside);
    }

    private String aside(Note note) {
        return Mentions.files(note).isEmpty() ? "" : Text.clip(drift().aside(note), 160);
    }

    private Memory memory() {
        if (memory == null) memory = memories.at(session.place());
        return memory;
    }

    private Drift drift() {
        if (drift == null) drift = memories.drift(memory(), Optional.of(session.id()));
        return drift;
    }

    private Message aboutFiles(Action action) {
        return hints().aboutFiles(action instanceof Action.Opened(String file) ? List.of(file) : action.editedFiles());
    }

    private static List<Path> edited(HookEvent.ActionFinished finished) {
        return finished.outcome() == HookEvent.Outcome.SUCCEEDED
                ? finished.action().editedFiles().stream().map(Path::of).toList()
                : List.of();
    }
}
