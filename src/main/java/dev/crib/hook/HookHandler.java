package dev.crib.hook;

import dev.crib.app.Background;
import dev.crib.app.Crib;
import dev.crib.claude.ClaudeFiles;
import dev.crib.claude.HookInput;
import dev.crib.claude.HookOutput;
import dev.crib.config.Environment;
import dev.crib.guard.SelfGuard;
import dev.crib.guard.Verdict;
import dev.crib.text.CribException;
import dev.crib.text.Redactor;
import dev.crib.text.Text;
import java.util.function.Consumer;

/** What each event does. The service and a hook on its own share this. */
public final class HookHandler {
    /** What to print, and what to do once it is known whether it was printed. */
    public record Reply(String text, Consumer<Boolean> settle) {}

    private final Crib crib;
    private final Background background;

    public HookHandler(Crib crib, Background background) {
        this.crib = crib;
        this.background = background;
    }

    /** A fault in the store never takes a guard down with it. */
    public Reply handle(Environment environment, HookInput input) {
        if (input.event() == HookInput.Event.OTHER || !ClaudeFiles.isSessionId(input.session()))
            return guardOnly(environment, input);
        try {
            return crib.index.repairing(
                    () -> new HookCall(crib, background, environment, input).reply(guard(environment, input)));
        } catch (RuntimeException e) {
            crib.log.failure(input.eventName(), e);
            if (input.event() != HookInput.Event.SESSION_START) return guardOnly(environment, input);
            String warning = "Crib is not recording: " + Text.line(Redactor.redact(CribException.describe(e)), 400);
            return new Reply(
                    new HookOutput("", warning, HookOutput.Decision.NONE, "").render(input.eventName()), _ -> {});
        }
    }

    Reply guardOnly(Environment environment, HookInput input) {
        Verdict verdict = guard(environment, input);
        return new Reply(
                new HookOutput("", "", verdict.decision(), verdict.reason()).render(input.eventName()), _ -> {});
    }

    private Verdict guard(Environment environment, HookInput input) {
        if (input.event() != HookInput.Event.PRE_TOOL_USE) return Verdict.NONE;
        return SelfGuard.check(input.tool(), environment.workingDirectory().resolve(input.text("cwd")), crib.layout);
    }
}
