package dev.crib.feature.guard;

import static java.util.Comparator.comparing;

import dev.crib.agent.Injection;
import dev.crib.agent.claude.HookOutput;
import java.util.Locale;
import java.util.stream.Stream;

/** What a guard makes of a call, with a reason that a person can read. */
public record Verdict(Action action, String reason) {
    public static final Verdict NONE = new Verdict(Action.OFF, "");

    /** What a guard does, mildest first. None of them allows. */
    public enum Action {
        OFF,
        WARN,
        ASK,
        DENY;

        public static Action of(String name) {
            return valueOf(name.toUpperCase(Locale.ROOT));
        }
    }

    static Verdict of(Action action, String reason) {
        return action == Action.OFF ? NONE : new Verdict(action, "Crib: " + reason);
    }

    static Verdict strictest(Stream<Verdict> verdicts) {
        return verdicts.max(comparing(Verdict::action)).orElse(NONE);
    }

    public boolean stops() {
        return action == Action.ASK || action == Action.DENY;
    }

    /** A warning lets the call go ahead, and is told to Claude. */
    public HookOutput output(String context, String message) {
        String told = action == Action.WARN ? (context + "\n" + Injection.wrap(reason)).strip() : context;
        return new HookOutput(
                told,
                message,
                action == Action.DENY
                        ? HookOutput.Decision.DENY
                        : stops() ? HookOutput.Decision.ASK : HookOutput.Decision.NONE,
                reason);
    }
}
