package dev.crib.feature.capture;

import dev.crib.agent.Step;
import dev.crib.base.text.Body;
import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Failure;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Keys;
import java.util.List;
import java.util.stream.Stream;

/** A failure with what mended it. {@code stamp} is the failure's. */
record Lesson(Failure failure, Step.Stamp stamp, Remedy remedy) {
    static final String TOPIC = "commands";

    String signature() {
        String exact = failure.signature(remedy.cause());
        return failure.signatures().contains(exact) ? exact : failure.signature();
    }

    /** Some secrets are known only by the words around them, which the change leaves out. */
    boolean holdsSecret() {
        String whole = Calls.typed(failure.call()) + "\n" + remedy.commands();
        String redacted = Redactor.redact(whole);
        String kept = String.join(" ", remedy.advice(), remedy.trigger(), signature());
        return Stream.of(whole.split("[\\s'\"]+")).anyMatch(word -> kept.contains(word) && !redacted.contains(word));
    }

    FrontMatter into(FrontMatter content) {
        String line = Text.line(Redactor.redact(failure.line()), 300);
        String name = CommandShape.name(failure.call());
        boolean named = line.startsWith(failure.call().program());
        String problem =
                Remedy.code(Calls.typed(failure.call())) + " printed:\n\n```\n" + line.replace("```", "'''") + "\n```";
        return content.with(Keys.TITLE, (named ? "" : name + ": ") + Text.clip(line, 90))
                .with(Keys.TOPIC, TOPIC)
                .with(Keys.SIGNATURE, signature())
                .with(Keys.TRIGGERS, triggers())
                .withBody(new Body("")
                        .withSection(Body.PROBLEM, problem)
                        .withSection(Body.FIX, advice())
                        .text());
    }

    /** The next time, a working branch will have another name. */
    private String advice() {
        return stamp.branch().matches(".+[/-].+")
                ? remedy.advice().replace(" " + stamp.branch() + "`", " BRANCH`")
                : remedy.advice();
    }

    List<String> triggers() {
        return Text.items(Stream.of(remedy.trigger()));
    }
}
