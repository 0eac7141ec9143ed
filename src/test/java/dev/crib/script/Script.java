package dev.crib.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file of commands, each followed by its output. */
record Script(Path file, List<Step> steps) {
    private static final Path FOLDER = Path.of("src/test/scripts");
    private static final Pattern HEREDOC = Pattern.compile("<<'(\\w+)'");

    static List<Script> all() throws IOException {
        var scripts = new ArrayList<Script>();
        try (Stream<Path> files = Files.list(FOLDER)) {
            for (Path file : files.sorted().toList()) {
                if (file.toString().endsWith(".txt")) scripts.add(read(file));
            }
        }
        return scripts;
    }

    private static Script read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        var steps = new ArrayList<Step>();
        int remarks = 0;
        int command = nextCommand(lines, 0);
        if (command == 0 || command == lines.size() || !lines.getFirst().startsWith("# "))
            throw new IOException(file + " must open with a comment, and hold a command.");
        while (command < lines.size()) {
            int output = endOfInput(file, lines, command);
            int next = nextCommand(lines, output);
            int end = endOfOutput(lines, output, next);
            steps.add(new Step(
                    command + 1,
                    lines.subList(remarks, command),
                    lines.get(command).substring(Step.PROMPT.length()),
                    lines.subList(command + 1, output),
                    lines.subList(output, end)));
            remarks = end;
            command = next;
        }
        return new Script(file, steps);
    }

    private static int nextCommand(List<String> lines, int from) {
        int at = from;
        while (at < lines.size() && !lines.get(at).startsWith(Step.PROMPT)) at++;
        return at;
    }

    private static int endOfInput(Path file, List<String> lines, int command) throws IOException {
        Matcher heredoc = HEREDOC.matcher(lines.get(command));
        if (!heredoc.find()) return command + 1;
        int length = lines.subList(command, lines.size()).indexOf(heredoc.group(1));
        if (length < 0) throw new IOException(file + ":" + (command + 1) + ": the heredoc is never closed.");
        return command + length + 1;
    }

    /** Output has Markdown headings, so a comment is known by its place: between a blank line and a command. */
    private static int endOfOutput(List<String> lines, int output, int next) {
        int end = next;
        while (next < lines.size() && end > output && lines.get(end - 1).startsWith("# ")) end--;
        if (end == output || !lines.get(end - 1).isEmpty()) return next;
        while (end > output && lines.get(end - 1).isEmpty()) end--;
        return end;
    }

    String name() {
        return file.getFileName().toString().replace(".txt", "");
    }

    void rewrite(List<Step> recorded) throws IOException {
        Files.write(file, recorded.stream().flatMap(Step::lines).toList());
    }
}
