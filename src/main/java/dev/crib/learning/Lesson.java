package dev.crib.learning;

import dev.crib.claude.Step;
import dev.crib.diagnosis.Failure;
import dev.crib.store.Body;
import dev.crib.text.Redactor;
import dev.crib.text.Text;

/**
 * A failure with what mended it.
 *
 * @param fixed false if the code was only kept on purpose, for a reason that {@code remedy} gives
 */
record Lesson(Failure failure, Step.Stamp stamp, String command, String remedy, boolean fixed) {
    static final String PROBLEM = "Problem";
    static final String FIX = "Fix";

    String title() {
        return failure.cause() == Failure.Cause.LINT
                ? "Lint rule " + failure.name()
                : failure.name() + ": " + Text.line(Redactor.redact(failure.line()), 90);
    }

    Body body() {
        return new Body("")
                .withSection(
                        PROBLEM,
                        "`" + command + "` printed:\n\n" + fenced("", Text.line(Redactor.redact(failure.line()), 300)))
                .withSection(FIX, remedy);
    }

    static String fenced(String language, String text) {
        return "```" + language + "\n" + text.replace("```", "'''") + "\n```";
    }
}
