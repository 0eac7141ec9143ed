package dev.crib.feature.capture;

import dev.crib.agent.Step;
import dev.crib.base.text.Body;
import dev.crib.base.text.Failure;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;

/**
 * A failure with what mended it.
 *
 * @param fixed false if the code was only kept on purpose, for a reason that {@code remedy} gives
 */
record Lesson(Failure failure, Step.Stamp stamp, String command, String remedy, boolean fixed) {

    String title() {
        return failure.cause() == Failure.Cause.LINT
                ? "Lint rule " + failure.name()
                : failure.name() + ": " + Text.line(Redactor.redact(failure.line()), 90);
    }

    /** A note's text, with this as its problem and its fix. */
    String into(String text) {
        String problem = "`" + command + "` printed:\n\n" + fenced("", Text.line(Redactor.redact(failure.line()), 300));
        return new Body(text)
                .withSection(Body.PROBLEM, problem)
                .withSection(Body.FIX, remedy)
                .text();
    }

    static String fenced(String language, String text) {
        return "```" + language + "\n" + text.replace("```", "'''") + "\n```";
    }
}
