package dev.crib.app;

import dev.crib.agent.Action;
import dev.crib.agent.Agent;
import dev.crib.agent.Agents;
import dev.crib.agent.HookCall;
import dev.crib.agent.HookEvent;
import dev.crib.agent.HookReply;
import dev.crib.agent.Verdict;
import dev.crib.base.system.Config;
import dev.crib.base.system.ConfigFile;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Log;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.feature.guard.Guards;
import dev.crib.feature.guard.RuleGuards;
import dev.crib.memory.store.LiveSession;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Answers an agent's hooks. The service and a hook on its own share this. */
public record Hooks(
        ConfigFile settings,
        Sessions sessions,
        Memories memories,
        Briefings briefings,
        Subscribers subscribers,
        RuleGuards rules,
        Background background,
        Environment own) {
    /** One event as it arrived. {@code environment} is the hook's. */
    public record Request(Agent agent, Environment environment, HookCall call) {
        /** With no more than what the guards have said. */
        public Reply reply(Verdict verdict, String warning) {
            return new Reply(agent.hooks().render(call, new HookReply("", warning, verdict)), _ -> {});
        }
    }

    /** What to print, and what to do once it is known whether it was printed. */
    public record Reply(String text, Consumer<Boolean> settle) {}

    public Request read(Environment hook, byte[] payload) {
        Agent agent = sessions.agents().named(hook.get(Agents.VARIABLE));
        return new Request(agent, hook, agent.hooks().parse(payload, hook));
    }

    /** Guards come first, and apart, so that no fault in the store takes one down with it. */
    public Verdict guard(Request request) {
        HookCall call = request.call();
        if (!(call.event() instanceof HookEvent.ActionProposed(Action action))) return Verdict.NONE;
        Config config = settings.under(request.environment());
        return new Guards(own, sessions.store().layout(), config, rules, memories.problems())
                .check(action, call.folder(), () -> sessions.projectOf(request.environment(), call), call.attended());
    }

    public Reply answer(Request request, Verdict verdict) {
        HookCall call = request.call();
        if (call.event() instanceof HookEvent.Unrecognised || call.session().isEmpty())
            return request.reply(verdict, "");
        try {
            Supplier<Reply> reply = () -> {
                LiveSession session = sessions.bind(request.agent(), request.environment(), call, background);
                return new SessionHook(this, request, session).reply(verdict);
            };
            return memories.index().repairing(reply, () -> true);
        } catch (RuntimeException e) {
            new Log(sessions.store().layout()).failure(call.name(), e);
            String warning = "Crib is not recording: " + Text.line(Redactor.redact(CribException.describe(e)), 400);
            return request.reply(verdict, call.event() instanceof HookEvent.SessionStarted ? warning : "");
        } finally {
            background.finish();
        }
    }
}
