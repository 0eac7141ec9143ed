package dev.crib.feature.capture;

import dev.crib.agent.Step;
import dev.crib.base.text.CommandShape;
import dev.crib.base.text.LintFindings.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the lint rules that a project enforces: those whose findings someone took the trouble to clear. */
final class LintWatch {
    private static final int MOST_CALLS = 40;
    private static final int MOST_FINDINGS = 50;

    /** A finding, and the record that showed it. */
    record Met(Finding finding, Step.Stamp stamp) {}

    private static final class Open {
        final Finding finding;
        final Attempt check;
        boolean edited;
        int calls;

        Open(Finding finding, Attempt check) {
            this.finding = finding;
            this.check = check;
        }
    }

    final List<Met> cleared = new ArrayList<>();
    private final List<Open> open = new ArrayList<>();

    Stream<Attempt> unresolved() {
        return open.stream().map(each -> each.check);
    }

    /** For every tool call. */
    void count(List<String> editedFiles) {
        open.removeIf(each -> ++each.calls > MOST_CALLS);
        for (Open each : open) {
            String file = "/" + each.finding.file().replaceFirst("^(\\.\\.?/|/)+", "");
            each.edited |= editedFiles.stream().anyMatch(edited -> ("/" + edited).endsWith(file));
        }
    }

    void follow(Attempt later) {
        List<Finding> found = later.diagnosis().lint();
        List<Open> settled =
                open.stream().filter(each -> reruns(each.check, later)).toList();
        for (Open each : settled)
            if (each.edited && !found.contains(each.finding))
                cleared.add(new Met(each.finding, each.check.run().stamp()));
        open.removeAll(settled);
        found.stream().distinct().limit(MOST_FINDINGS).forEach(finding -> open.add(new Open(finding, later)));
    }

    private static boolean reruns(Attempt check, Attempt later) {
        List<String> checks = check.shape().work().stream()
                .filter(Calls::checks)
                .map(CommandShape::name)
                .toList();
        List<String> names = later.shape().names();
        boolean again = checks.isEmpty()
                ? names.containsAll(check.shape().names())
                : names.stream().anyMatch(checks::contains);
        // A line that failed for another reason may never have reached the check.
        boolean reached = !later.diagnosis().failed()
                || !later.diagnosis().lint().isEmpty()
                || later.shape().equals(check.shape());
        return again
                && reached
                && !later.diagnosis().broken()
                && !later.run().message().equals(check.run().message());
    }
}
