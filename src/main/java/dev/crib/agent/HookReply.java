package dev.crib.agent;

import dev.crib.base.text.Text;

/** {@code context} is for the model, and {@code message} for the person. */
public record HookReply(String context, String message, Verdict verdict) {
    /** An agent may replace longer context with a short preview. */
    public static final int MAX_CONTEXT = 9_500;

    /** With a guard's warning, which lets the call go ahead. */
    public String told() {
        return Text.join("\n", context, verdict.level() == Verdict.Level.WARN ? Injection.wrap(verdict.reason()) : "");
    }
}
