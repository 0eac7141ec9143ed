package dev.crib.base.text;

import dev.crib.base.text.LintFindings.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a command's output shows. The exit code alone misses the failures that a pipe hides.
 *
 * @param broken the code does not compile, so the output says nothing about anything else
 * @param judged the tool did its job and found fault with the code: it is broken, or tests or lint rules failed
 * @param failure its complaint, which may be there without {@code failed} if it is only suspected
 */
public record Diagnosis(boolean failed, boolean broken, boolean judged, List<Finding> lint, Optional<Failure> failure) {
    private static final int MOST_LINES = 1500;
    private static final int LONGEST_LINE = 1000;
    private static final Pattern COMPILE_ERROR = Pattern.compile(
            "\\(typecheck\\)$|\\[build failed]|^error\\[E\\d+]|\\d\\)?:? (?:- )?error TS\\d+|COMPILATION ERROR|^SyntaxError|^\\S+\\.go:\\d+:\\d+: (?:undefined|cannot use|syntax error|.* (?:declared and not used|imported and not used))");
    private static final Pattern RED_TEST = Pattern.compile(
            "^--- FAIL|^ ?FAILED |^ ?FAIL  ?\\S|^test result: FAILED|(?<![\\w.:])[1-9]\\d* (?:tests? )?fail(?:ed|ing|ures?)?\\b|Failures: [1-9]");
    private static final Pattern RED = Pattern.compile(
            "^(?:FAIL\\b|panic: |fatal: |Traceback \\(most|npm (?:ERR!|error) |make(?:\\[\\d])?: \\*\\*\\*|\\[INFO] BUILD FAILURE|error: could not compile|.*ERROR task failed)");

    public static Diagnosis of(CommandShape shape, String output, boolean flagged) {
        if (shape.calls().isEmpty() || output.isBlank())
            return new Diagnosis(flagged, false, false, List.of(), Optional.empty());
        List<String> lines = lines(output);
        // Output that only quotes a file, a diff or a log is no failure, whatever it says.
        List<String> own = shape.work().isEmpty() ? List.of() : lines;
        List<Finding> lint = LintFindings.in(own);
        boolean broken = holds(own, COMPILE_ERROR, "rror", ".go:", "failed]", "ERROR");
        boolean redTest = holds(own, RED_TEST, "ail", "FAIL");
        boolean failed = flagged
                || broken
                || redTest
                || !lint.isEmpty()
                || own.stream().anyMatch(line -> RED.matcher(line).lookingAt());
        Optional<Failure> failure = lint.isEmpty() ? Failure.in(shape, lines, failed) : Optional.empty();
        return new Diagnosis(
                failed || failure.filter(Failure::isWordedAsOne).isPresent(),
                broken,
                broken || redTest || !lint.isEmpty(),
                lint,
                failure);
    }

    /** All under which a lesson about this may be stored. */
    public Stream<String> signatures() {
        Stream<String> rules = lint.stream().flatMap(each -> Stream.of(each.signature(), "lint " + each.rule()));
        return Stream.concat(failure.stream().flatMap(each -> each.signatures().stream()), rules)
                .distinct()
                .limit(50);
    }

    /** Looking for the cues first is far cheaper than the pattern. */
    private static boolean holds(List<String> lines, Pattern pattern, String... cues) {
        for (String line : lines) {
            for (String cue : cues) {
                if (line.contains(cue)
                        && line.length() < LONGEST_LINE
                        && pattern.matcher(line).find()) return true;
            }
        }
        return false;
    }

    private static List<String> lines(String output) {
        var lines = new ArrayList<>(Text.printable(output).lines().toList());
        if (lines.size() > MOST_LINES)
            lines.subList(MOST_LINES / 2, lines.size() - MOST_LINES / 2).clear();
        return lines;
    }
}
