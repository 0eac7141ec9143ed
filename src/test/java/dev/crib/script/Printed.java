package dev.crib.script;

import dev.crib.rig.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a finished command's output in the notation of scripts. */
final class Printed {
    private static final Pattern LIKE_NOTATION =
            Pattern.compile("\\$ |!( |$)|\\\\|\\[(exit \\d+|blank line|no newline)]$");

    private Printed() {}

    static List<String> lines(Run run) {
        var lines = new ArrayList<String>();
        for (String line : run.out().lines().toList())
            lines.add(LIKE_NOTATION.matcher(line).lookingAt() ? "\\" + line : line);
        // A blank line at the end would be taken for the gap before the next command.
        if (!lines.isEmpty() && lines.getLast().isEmpty()) lines.set(lines.size() - 1, "[blank line]");
        if (!run.out().isEmpty() && !run.out().endsWith("\n")) lines.add("[no newline]");
        for (String line : run.err().lines().toList()) lines.add(line.isEmpty() ? "!" : "! " + line);
        if (run.exit() != 0) lines.add("[exit " + run.exit() + "]");
        return lines;
    }
}
