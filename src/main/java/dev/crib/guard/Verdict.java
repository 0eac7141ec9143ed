package dev.crib.guard;

import dev.crib.claude.HookOutput;

/** What a guard makes of a call, with a reason that a person can read. */
public record Verdict(HookOutput.Decision decision, String reason) {
    public static final Verdict NONE = new Verdict(HookOutput.Decision.NONE, "");

    static Verdict ask(String reason) {
        return new Verdict(HookOutput.Decision.ASK, "Crib: " + reason);
    }
}
