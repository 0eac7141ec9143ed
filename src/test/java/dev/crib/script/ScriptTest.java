package dev.crib.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Runs each script of {@code src/test/scripts} in a throwaway home. CONTRIBUTING.md describes their format. */
@Tag("scenario")
class ScriptTest {
    private static final String CHOSEN = System.getProperty("crib.script", "");
    private static final boolean REGENERATE = System.getProperty("crib.regenerate") != null;

    @TestFactory
    Stream<DynamicTest> scripts() throws IOException {
        List<Script> scripts = Script.all().stream()
                .filter(script -> script.name().contains(CHOSEN))
                .toList();
        assertThat(scripts).as("scripts whose name contains \"%s\"", CHOSEN).isNotEmpty();
        return scripts.stream().map(script -> DynamicTest.dynamicTest(script.name(), () -> play(script)));
    }

    private static void play(Script script) throws IOException {
        var placeholders = new Placeholders();
        var recorded = new ArrayList<Step>();
        try (var stage = new Stage(placeholders)) {
            var recording = new Recording(script, placeholders, stage::storesId);
            for (Step step : script.steps()) {
                List<String> actual = Printed.lines(stage.run(step));
                if (matches(step.expected(), actual, placeholders)) recorded.add(step);
                else if (REGENERATE) recorded.add(step.expecting(recording.of(step.expected(), actual)));
                else fail(mismatch(script, step, recording.of(step.expected(), actual)));
            }
        }
        if (REGENERATE) script.rewrite(recorded);
    }

    private static boolean matches(List<String> expected, List<String> actual, Placeholders placeholders) {
        return expected.size() == actual.size()
                && IntStream.range(0, actual.size()).allMatch(i -> placeholders.match(expected.get(i), actual.get(i)));
    }

    private static String mismatch(Script script, Step step, List<String> actual) {
        return "%s:%d%n$ %s%n--- expected%n%s--- printed%n%s"
                .formatted(
                        script.file(),
                        step.line(),
                        step.command(),
                        marked(step.expected(), actual),
                        marked(actual, step.expected()));
    }

    /** Points at the lines that the other side lacks. */
    private static String marked(List<String> lines, List<String> others) {
        return String.join(
                "",
                lines.stream()
                        .map(line -> (others.contains(line) ? "  " : "> ") + line + "\n")
                        .toList());
    }
}
