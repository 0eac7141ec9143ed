package dev.crib.app;

import dev.crib.agent.claude.ClaudeFiles;
import dev.crib.agent.claude.HookInput;
import dev.crib.base.system.Environment;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.feature.guard.Guards;
import dev.crib.feature.guard.Verdict;
import dev.crib.memory.store.LiveSession;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What each event does. The service and a hook on its own share this. */
public final class HookHandler {
    /** What to print, and what to do once it is known whether it was printed. */
    public record Reply(String text, Consumer<Boolean> settle) {
        public static Reply of(HookInput input, Verdict verdict, String warning) {
            return new Reply(verdict.output("", warning).render(input.eventName()), _ -> {});
        }
    }

    private final Crib crib;
    private final Background background;

    public HookHandler(Crib crib, Background background) {
        this.crib = crib;
        this.background = background;
    }

    /** Guards come first, and apart, so that no fault in the store takes one down with it. */
    public Verdict guard(Environment environment, HookInput input) {
        if (input.event() != HookInput.Event.PRE_TOOL_USE) return Verdict.NONE;
        Supplier<String> project = () -> crib.windows
                .get(input.session())
                .map(LiveSession::site)
                .orElseGet(() -> crib.locator.find(
                        Binding.launchFolder(environment, input), environment.get(Environment.WORKSPACE)))
                .project();
        return new Guards(crib.environment, crib.configFile.under(environment), crib.hardRules, crib.problems)
                .check(
                        input.tool(),
                        environment.workingDirectory().resolve(Text.printable(input.text("cwd"))),
                        project,
                        Binding.isAttended(environment));
    }

    public Reply handle(Environment environment, HookInput input, Verdict verdict) {
        if (input.event() == HookInput.Event.OTHER || !ClaudeFiles.isSessionId(input.session()))
            return Reply.of(input, verdict, "");
        try {
            return crib.index.repairing(() -> new HookCall(crib, background, environment, input).reply(verdict));
        } catch (RuntimeException e) {
            crib.log.failure(input.eventName(), e);
            return Reply.of(
                    input,
                    verdict,
                    input.event() == HookInput.Event.SESSION_START
                            ? "Crib is not recording: " + Text.line(Redactor.redact(CribException.describe(e)), 400)
                            : "");
        }
    }
}
