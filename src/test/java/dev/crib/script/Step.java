package dev.crib.script;

import java.util.List;
import java.util.stream.Stream;

/**
 * One command of a script and what it must print.
 *
 * @param remarks the blank lines and comments above it
 * @param heredoc the lines below it that are its input, with the closing word
 */
record Step(int line, List<String> remarks, String command, List<String> heredoc, List<String> expected) {
    static final String PROMPT = "$ ";

    /** The command with its heredoc, as a shell would be given it. */
    String source() {
        return String.join(
                "\n", Stream.concat(Stream.of(command), heredoc.stream()).toList());
    }

    Step expecting(List<String> output) {
        return new Step(line, remarks, command, heredoc, output);
    }

    Stream<String> lines() {
        return Stream.of(remarks, List.of(PROMPT + source()), expected).flatMap(List::stream);
    }
}
