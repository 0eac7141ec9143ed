package dev.crib.base.text;

import dev.crib.base.text.Failure.Cause;
import dev.crib.base.text.Shell.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a command's output shows. The exit code alone misses the failures that a pipe hides.
 *
 * @param broken the code does not compile, so the output says nothing about anything else
 * @param lessons its failures that are worth remembering; red tests and compile errors are not
 */
public record Diagnosis(boolean failed, boolean broken, List<Failure> lessons) {
    private static final int MOST_LINES = 1500;
    private static final int EDGE = 6;
    private static final Pattern FLAG = Pattern.compile(
            "(?i)(?:(?:unknown|unrecognized|unrecognised|invalid|illegal|unexpected|unsupported|no such|bad|ambiguous) (?:shorthand |command[ -]line )?(?:flag|option|argument|switch)s?|flag provided but not defined|option)[:\\s]+(?:-- )?[`'\"‘]?(-{0,2}[A-Za-z][\\w-]*)");
    private static final Pattern USAGE = Pattern.compile(
            "(?i)(?:unknown|unrecognized|unrecognised|invalid|illegal|unexpected|unsupported|no such|bad) (?:shorthand |command[ -]line )?(?:flag|option|argument|switch|(?:sub)?command|lifecycle phase|json field)"
                    + "|flag provided but not defined|option '\\S+' must come before|is not a \\w+ command|missing script|no rule to make target|no task .{0,60}found|task .{1,60} (?:not found|does not exist)|no plugin found for prefix"
                    + "|invalid choice|arguments (?:are required|were not provided)|requires? (?:exactly|at least) \\d+ arg|accepts (?:at most )?\\d+ arg|required flag|\\(HTTP (?:404|405|422)\\)"
                    + "|build constraints exclude all|matched no packages|has no upstream branch|need to specify how to reconcile|could not determine which binary|jq: error: syntax error|failed to parse jq|no tests were executed|no tests matching pattern");
    private static final Pattern ENVIRONMENT = Pattern.compile(
            "(?i)command not found|^(?:/bin/)?(?:ba|z|da)?sh: (?:\\d+: )?\\S+: (?:not found|permission denied)|^ModuleNotFoundError: No module named|: No module named|externally-managed-environment|ERESOLVE|EACCES|EADDRINUSE|address already in use|port is already allocated"
                    + "|heap out of memory|ERR_OSSL_EVP|cannot connect to the docker daemon|while trying to connect to the docker|the input device is not a tty|no matching manifest for|exec format error"
                    + "|missing go\\.sum entry|updates to go\\.mod needed|go\\.mod file not found|cannot find main module|inconsistent vendoring|requires (?:go|rustc|python|node) ?(?:>=|\\d)|linker `\\w+` not found|could not find `Cargo\\.toml`"
                    + "|release version \\d+ not supported|invalid (?:target|source) release|UnsupportedClassVersionError|JAVA_HOME|there is no POM in this directory|dubious ownership|index\\.lock': File exists|please tell me who you are|are not trusted|frozen-lockfile|could not read package\\.json");
    private static final Pattern DIAGNOSTIC_START = Pattern.compile(
            "(?i)(?:\\W{0,3}(?:error|fatal|unknown|invalid|flag|cannot|permission|the input)\\b|npm |\\[ERROR]|[\\w./()-]{1,60}(?: \\w+|\\[\\d])?: |package \\S+: |mise |FATAL ERROR|\\{\"message\")");
    private static final Pattern COMPILE_ERROR = Pattern.compile(
            "\\(typecheck\\)$|\\[build failed]|\\[setup failed]|^error\\[E\\d+]|error TS\\d+|COMPILATION ERROR|^SyntaxError|^\\S+\\.go:\\d+:\\d+: (?:undefined|cannot use|syntax error|.* (?:declared and not used|imported and not used))");
    private static final Pattern RED = Pattern.compile(
            "^(?:--- FAIL|FAIL\\b|FAILED |panic: |fatal: |Traceback \\(most|npm (?:ERR!|error) |make(?:\\[\\d])?: \\*\\*\\*|test result: FAILED|\\[INFO] BUILD FAILURE|error: could not compile|Tests: +\\d+ failed|=+ .*\\d+ failed|.*ERROR task failed)");
    private static final Pattern VARYING = Pattern.compile(
            "(?<![\\w-])(?:\\.{0,2}/)?(?:[\\w.@-]+/)+[\\w.-]*|\\b[0-9a-f]{7,}\\b|\\b\\d+(?:\\.\\d+)*\\b");

    public static Diagnosis of(String command, String output, boolean flagged) {
        if (command.isEmpty() || output.isBlank()) return new Diagnosis(flagged, false, List.of());
        CommandShape shape = CommandShape.of(command);
        List<String> lines = lines(output);
        // Output that only quotes a file, a diff or a log is no failure, whatever it says.
        boolean own = !shape.work().isEmpty();
        List<Failure> lint = own ? LintFindings.in(lines) : List.of();
        boolean broken = own && lines.stream().anyMatch(Diagnosis::isCompileError);
        boolean explained = !lint.isEmpty() || broken || (own && lines.stream().anyMatch(Diagnosis::isRedTest));
        List<Failure> lessons = explained ? lint : ofCommand(shape, lines, flagged);
        boolean red = own && lines.stream().anyMatch(line -> RED.matcher(line).lookingAt());
        return new Diagnosis(flagged || red || broken || !lessons.isEmpty(), broken, lessons);
    }

    private static boolean isCompileError(String line) {
        // Far cheaper than the pattern.
        boolean hinted =
                line.contains("rror") || line.contains(".go:") || line.contains("failed]") || line.contains("ERROR");
        return hinted && line.length() < 1000 && COMPILE_ERROR.matcher(line).find();
    }

    private static boolean isRedTest(String line) {
        return line.startsWith("--- FAIL") || line.startsWith("FAILED ") || line.startsWith("test result: FAILED");
    }

    private static List<String> lines(String output) {
        var lines = new ArrayList<>(Text.printable(output).lines().toList());
        lines.removeIf(line -> line.startsWith("Exit code "));
        if (lines.size() > MOST_LINES)
            lines.subList(MOST_LINES / 2, lines.size() - MOST_LINES / 2).clear();
        return lines;
    }

    /** With no error flag, only a short output that opens like a diagnostic counts. */
    private static List<Failure> ofCommand(CommandShape shape, List<String> lines, boolean flagged) {
        Call main = shape.main().orElse(null);
        List<String> filled = lines.stream()
                .filter(line -> !line.isBlank() && line.length() < 1000)
                .toList();
        boolean brief = filled.size() <= 60;
        if (main == null || (!flagged && (!brief || onlyShows(shape, main)))) return List.of();
        for (int i = 0; i < filled.size(); i++) {
            String line = filled.get(i).strip();
            boolean prominent = i < EDGE || i >= filled.size() - EDGE || (flagged && brief);
            if (!prominent
                    || !(flagged || DIAGNOSTIC_START.matcher(filled.get(i)).lookingAt())) continue;
            if (USAGE.matcher(line).find() || (flagged && i == 0 && line.startsWith("usage: ")))
                return List.of(usage(shape, main, line));
            if (!ENVIRONMENT.matcher(line).find()) continue;
            String signature = "environment " + masked(line);
            return List.of(new Failure(Cause.ENVIRONMENT, signature, CommandShape.name(main), line, "", ""));
        }
        return List.of();
    }

    private static boolean onlyShows(CommandShape shape, Call main) {
        for (Call call : shape.calls()) {
            boolean prints = Set.of("cat", "echo", "printf").contains(call.program());
            if (prints && !call.arguments().isEmpty() && call.writes().isEmpty()) return true;
        }
        return Set.of("grep", "rg", "head", "tail").contains(main.program())
                || main.arguments().stream().limit(2).anyMatch(Set.of("logs", "grep")::contains);
    }

    /** One text can have two causes and one cause two texts, so the command is part of the signature. */
    private static Failure usage(CommandShape shape, Call main, String line) {
        Matcher named = FLAG.matcher(line);
        String flag = named.find() ? named.group(1).replaceFirst("^-+", "") : "";
        for (Call call : shape.calls()) {
            for (String word : call.arguments()) {
                String given = word.replaceFirst("=.*", "");
                if (flag.isEmpty() || !given.matches("--?" + Pattern.quote(flag))) continue;
                String name = (call.program().equals("git") ? "git" : CommandShape.name(call)) + " " + given;
                return new Failure(Cause.USAGE, "usage " + name, name, line, "", given);
            }
        }
        String what = main.arguments().stream()
                .filter(word -> line.contains("(HTTP ") && word.contains("/"))
                .findFirst()
                .map(endpoint -> endpoint.replaceAll("\\d+", "N"))
                .orElseGet(() -> masked(line)
                        .replaceAll("matched no packages|build constraints exclude all go files", "no packages"));
        return new Failure(Cause.USAGE, "usage " + main.program() + " " + what, CommandShape.name(main), line, "", "");
    }

    private static String masked(String line) {
        String message = line.replaceFirst("^(?:/\\S+/)?(?:\\(eval\\)|(?:ba|z|da)?sh):(?: ?(?:line )?\\d+:)? ", "")
                .replaceFirst("^command not found: (\\S+)", "$1: command not found");
        return Text.line(Text.lower(VARYING.matcher(Redactor.redact(message)).replaceAll("_")), 160);
    }
}
