package dev.crib.base.text;

import dev.crib.base.text.Shell.Call;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The signatures that version 0.1 could have given a failure, so that its lessons are still found. */
final class FirstSignatures {
    private static final Pattern VARYING = Pattern.compile(
            "(?<![\\w-])(?:\\.{0,2}/)?(?:[\\w.@-]+/)+[\\w.-]*|\\b[0-9a-f]{7,}\\b|\\b\\d+(?:\\.\\d+)*\\b");

    private FirstSignatures() {}

    static Stream<String> of(Failure failure) {
        Call call = failure.call();
        String usage = "usage " + call.program() + " ";
        String name = call.program().equals("git") ? "git" : CommandShape.name(call);
        Stream<String> flags = failure.blamed().stream().map(flag -> "usage " + name + " " + flag.split("=", 2)[0]);
        Stream<String> endpoint = call.arguments().stream()
                .filter(word ->
                        word.contains("/") && failure.edges().stream().anyMatch(line -> line.contains("(HTTP ")))
                .limit(1)
                .map(word -> usage + word.replaceAll("\\d+", "N"));
        Stream<String> lines = Stream.concat(Stream.of(failure.line()), failure.edges().stream())
                .map(FirstSignatures::masked)
                .flatMap(line -> Stream.of("environment " + line, usage + line));
        return Stream.of(flags, endpoint, lines).flatMap(signatures -> signatures);
    }

    private static String masked(String line) {
        String message = line.strip().replaceFirst("^command not found: (\\S+)", "$1: command not found");
        return Text.line(Text.lower(VARYING.matcher(Redactor.redact(message)).replaceAll("_")), 160)
                .replaceAll("matched no packages|build constraints exclude all go files", "no packages");
    }
}
