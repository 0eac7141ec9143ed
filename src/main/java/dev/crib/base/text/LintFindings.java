package dev.crib.base.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds linters' findings in output, by the layouts that linters share. */
public final class LintFindings {
    /** A rule that a file breaks. */
    public record Finding(String rule, String file) {
        /** The files that the same linter is taken to check. */
        public String glob() {
            String name = Text.fileName(file);
            return name.contains(".") ? "*" + name.substring(name.lastIndexOf('.')) : name;
        }

        public String signature() {
            return "lint " + glob();
        }
    }

    private static final String PLACE = "(?:\\[[\\w:-]+] )?(?<file>[^\\s:]+\\.\\w{1,5}):\\[?\\d+(?:[:,]\\d+]?)?:? ";

    /** One finding to a line. Each has the groups file, message and rule. */
    private static final List<Pattern> ONE_LINE = Stream.of(
                    "(?<file>[^\\s:]+\\.go):\\d+(?::\\d+)?: (?<message>.+) \\((?<rule>[a-z][a-z0-9_]{2,})\\)", // golangci-lint
                    PLACE + "(?<rule>[A-Z]{1,4}\\d{3,4}):? (?<message>.+)", // ruff, flake8, pylint, hadolint
                    PLACE + "[CWER]: (?:\\[Correctable] )?(?<rule>\\w+/\\w+): (?<message>.+)", // rubocop
                    PLACE + "\\[(?<rule>[A-Z]\\w+)] (?<message>.+)", // Error Prone
                    PLACE + "(?<message>.+) \\[(?<rule>[A-Z]\\w+)]", // Checkstyle, shellcheck
                    PLACE + "\\(\\w+\\) (?<rule>[A-Z]\\w+): (?<message>.+)") // Checkstyle under Maven
            .map(Pattern::compile)
            .toList();

    private static final Pattern ESLINT =
            Pattern.compile("\\s+\\d+:\\d+\\s+(?:error|warning)\\s+(?<message>.+?)\\s{2,}(?<rule>[@\\w/-]+)");
    private static final Pattern ARROW = Pattern.compile("\\s*--> (\\S+?):\\d+:\\d+");
    private static final Pattern RUFF_HEAD = Pattern.compile("([A-Z]{1,4}\\d{3,4}) .+");
    private static final Pattern CLIPPY_RULE =
            Pattern.compile("(?:rust-clippy/[\\w.-]+/index\\.html#|clippy::)([\\w-]+)");
    private static final Pattern SUB_RULE = Pattern.compile("([A-Z]{1,2}\\d{3,4}|[a-z]+(?:[A-Z-][a-zA-Z]+)+): ");

    /** Compile errors in a linter's clothes, and findings whose message is all there is to know. */
    private static final Set<String> NO_LESSON = Text.wordSet("""
            typecheck unused gofmt goimports gofumpt E999 E902 F401 F821 F841 E0001 E0602 W0611 W0612 no-undef no-unused-vars
            @typescript-eslint/no-unused-vars prettier/prettier UnusedImports
            """);

    private LintFindings() {}

    static List<Finding> in(List<String> lines) {
        var findings = new ArrayList<Finding>();
        String heading = "";
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.length() > 1000 || line.indexOf(':') < 0) {
                if (!line.isBlank() && !line.startsWith(" ")) heading = line;
                continue;
            }
            Matcher eslint = ESLINT.matcher(line);
            Matcher arrow = ARROW.matcher(line);
            if (eslint.matches()) findings.add(new Finding(eslint.group("rule"), heading.strip()));
            else if (arrow.matches() && i > 0) block(lines, i, arrow.group(1)).ifPresent(findings::add);
            else oneLine(line.stripTrailing()).ifPresent(findings::add);
        }
        findings.removeIf(finding -> NO_LESSON.contains(finding.rule()));
        return findings;
    }

    private static Optional<Finding> oneLine(String line) {
        for (Pattern layout : ONE_LINE) {
            Matcher match = layout.matcher(line);
            if (!match.matches()) continue;
            Matcher sub = SUB_RULE.matcher(match.group("message"));
            String rule = match.group("rule") + (sub.lookingAt() ? " " + sub.group(1) : "");
            return Optional.of(new Finding(rule, match.group("file")));
        }
        return Optional.empty();
    }

    /** Rust's layout, which Ruff has taken up: a message, an arrow to the place, the source, then notes. */
    private static Optional<Finding> block(List<String> lines, int arrow, String file) {
        String message = lines.get(arrow - 1);
        Matcher ruff = RUFF_HEAD.matcher(message);
        Optional<String> rule = ruff.matches()
                ? Optional.of(ruff.group(1))
                : lines.stream()
                        .skip(arrow)
                        .takeWhile(line -> !line.isBlank())
                        .limit(40)
                        .flatMap(line -> CLIPPY_RULE.matcher(line).results())
                        .findFirst()
                        .map(match -> "clippy " + match.group(1).replace('-', '_'));
        return rule.map(name -> new Finding(name, file));
    }
}
