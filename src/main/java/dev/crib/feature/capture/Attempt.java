package dev.crib.feature.capture;

import dev.crib.agent.Step.ToolRun;
import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Diagnosis;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** A command line that has run. */
record Attempt(ToolRun run, CommandShape shape, Diagnosis diagnosis) {
    private static final int MOST_WORDS = 200;

    /** Whether its exit code shows that every call worked, which it cannot for a pipe or a list. */
    boolean surelyWorked() {
        return !run.failed() && !diagnosis.judged() && command().chars().noneMatch(c -> "|;\n".indexOf(c) >= 0);
    }

    boolean worked() {
        boolean unknown = run.output().isBlank() && command().contains("2>/dev/null");
        return surelyWorked() || (!diagnosis.failed() && diagnosis.failure().isEmpty() && !unknown);
    }

    boolean isLong() {
        return shape.calls().stream().mapToInt(call -> call.words().size()).sum() > MOST_WORDS;
    }

    String command() {
        return run.action().command();
    }

    Optional<String> cd() {
        return shape.calls().stream()
                .filter(call -> call.program().equals("cd") && call.arguments().size() == 1)
                .map(call -> call.arguments().getFirst())
                .reduce((_, last) -> last);
    }

    /** Where it ran, if that can be told. Its record may name the shell's folder from before a {@code cd}, or after. */
    Optional<Path> folder() {
        String target = cd().orElse("");
        if (target.contains("$") || target.startsWith("~") || target.equals("-")) return Optional.empty();
        try {
            Path shell = Path.of(run.stamp().folder());
            return Optional.of(
                    shell.endsWith(target) ? shell : shell.resolve(target).normalize());
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }
}
