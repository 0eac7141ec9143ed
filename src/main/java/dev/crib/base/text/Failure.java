package dev.crib.base.text;

import static java.util.function.Predicate.not;

import dev.crib.base.text.Shell.Call;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The line in which a command complains, whatever the tool and its language.
 *
 * @param call the call that the line is about, as far as can be told
 * @param blamed the words of that call which the line singles out
 * @param byShell the shell refused the call, so the program never ran
 * @param edges the other lines at the output's start and end
 */
public record Failure(String line, Call call, List<String> blamed, boolean byShell, List<String> edges) {
    public static final String ANY_WORD = "*";

    private static final String BACKTICK = "`";
    private static final int EDGE = 6;
    private static final int BRIEF = 60;
    private static final int MOST_WORDS = 40;
    private static final String STATUS = "Exit code ";
    private static final Pattern SHELL = Pattern.compile(
            "^(?:/\\S+/|-)?(?:\\(eval\\)|(?:ba|z|da|k|fi)?sh|env):(?:\\w+:)??(?: ?(?:\\p{L}+ )?\\d+:)? ");
    private static final Pattern NEGATIVE = Pattern.compile(
            "(?i)error\\b|exception\\b|\\b(?:err|fatal|failed|usage|unknown|unrecogni[sz]ed|unexpected|invalid|illegal|missing|denied|unable|cannot|not|no)\\b");
    private static final Pattern OPENING = Pattern.compile(
            "(?i)\\W{0,3}(?:[\\w./-]+:? ){0,2}\\W{0,4}(?:\\w*error|err|fatal|usage|unknown|unrecogni[sz]ed|invalid|illegal|cannot|failed to)\\b(?!s|[./-]\\w)");
    private static final Pattern ASIDE =
            Pattern.compile("(?i)\\W{0,3}(?:npm )?(?:warn|note|hint|info|deprecat)|[>$+] ");

    /** Lines that head the output or sum it up, and so name what ran and not what was wrong. */
    private static final Pattern OUTCOME =
            Pattern.compile("(?i)exit(?:ed)? (?:with )?(?:code|status)|^FAIL\\t|\\*\\*\\* \\[|task failed|^\\w+:$|^# ");

    private static final Pattern VARYING =
            Pattern.compile("[^\\s'\"`/]*+/[^\\s'\"`]*|\\b[0-9a-f]{7,}\\b|\\b\\d+(?:\\.\\d+)*\\b");
    private static final Pattern SPEAKER = Pattern.compile("^[\\w. -]+: (?=error: )");
    private static final Set<String> PRINTERS = Set.of("cat", "echo", "printf");

    static Optional<Failure> in(CommandShape shape, List<String> output, boolean failed) {
        if (shape.main().isEmpty() || (!failed && output.size() > BRIEF)) return Optional.empty();
        List<String> lines = output.stream()
                .filter(line -> !line.isBlank() && line.length() < 1000 && !line.startsWith(STATUS))
                .filter(line -> !ASIDE.matcher(line).lookingAt())
                .toList();
        int tail = Math.max(EDGE, lines.size() - EDGE);
        List<String> edges = Stream.concat(
                        lines.stream().limit(EDGE), lines.stream().skip(tail))
                .toList();
        boolean missing = output.contains(STATUS + 127);
        Optional<String> complaint = failed ? complaint(lines) : hiddenComplaint(shape, edges, lines.size());
        return complaint.map(line -> of(shape, line.strip(), missing, edges));
    }

    /** The first line that is worded like one, or else the first of all. What is indented is source or a stack. */
    private static Optional<String> complaint(List<String> lines) {
        return lines.stream()
                .filter(line -> !line.startsWith("  ")
                        && !line.startsWith("\t")
                        && !Text.lower(line).contains("usage:"))
                .filter(line -> SHELL.matcher(line).lookingAt()
                        || NEGATIVE.matcher(line).find())
                .filter(not(OUTCOME.asPredicate()))
                .findFirst()
                .or(() -> lines.stream().filter(not(OUTCOME.asPredicate())).findFirst())
                .or(() -> lines.stream().findFirst());
    }

    /** With the exit code lost in a pipe or a list, only the form of a line can show it. */
    private static Optional<String> hiddenComplaint(CommandShape shape, List<String> edges, int size) {
        Call main = shape.main().orElseThrow();
        boolean shows = CommandShape.isPlumbing(main)
                || main.arguments().stream().anyMatch(Set.of("--help", "-h", "help")::contains)
                || main.arguments().stream().limit(2).anyMatch(Set.of("logs", "grep")::contains)
                || shape.calls().stream()
                        .anyMatch(call -> PRINTERS.contains(call.program())
                                && !call.arguments().isEmpty()
                                && call.writes().isEmpty());
        Stream<String> complaints = edges.stream()
                .filter(line -> SHELL.matcher(line).lookingAt()
                        || (!shows
                                && !line.startsWith("  ")
                                && OPENING.matcher(line).lookingAt()));
        Optional<String> terse = edges.stream()
                .findFirst()
                .filter(line -> size <= 2 && shape.calls().size() > 1 && !shows && line.matches("[a-z][^{\\t]*"))
                .filter(line -> NEGATIVE.matcher(line).find() || line.matches("\\S+ \\S*/\\S*: .*"));
        return complaints.findFirst().isPresent() ? complaint(edges) : terse;
    }

    private static Failure of(CommandShape shape, String line, boolean missing, List<String> edges) {
        boolean byShell = missing || SHELL.matcher(line).lookingAt();
        // The end of some JSON may share the line.
        String said = SHELL.matcher(line).replaceFirst("").replaceFirst("^[}\\]]+", "");
        for (Call call : shape.calls()) {
            if (byShell
                    && call.words().stream()
                            .anyMatch(word -> word.typed().contains("\"")
                                    && word.unquoted().contains(BACKTICK)))
                return new Failure(said, call, List.of(BACKTICK), true, edges);
        }
        List<Call> suspects = OUTCOME.matcher(line).find() ? List.of() : shape.calls();
        for (Call call : suspects) {
            List<String> blamed = call.values().stream()
                    .limit(MOST_WORDS)
                    .filter(word -> byShell ? setsOff(": " + said, word) : namesFlag(said, word) || setsOff(said, word))
                    .toList();
            if (!blamed.isEmpty()) return new Failure(said, call, blamed, byShell, edges);
        }
        Call speaker = shape.calls().stream()
                .filter(call -> said.startsWith(call.program() + ":"))
                .findFirst()
                .or(shape::main)
                .orElseThrow();
        return new Failure(said, speaker, List.of(), byShell, edges);
    }

    private static boolean namesFlag(String line, String word) {
        String flag = word.split("=", 2)[0];
        String name = flag.replaceFirst("^-+", "");
        if (!flag.matches("--?[A-Za-z]\\S*") || !line.contains(name)) return false;
        String named = "(?<![\\w-])" + Pattern.quote(flag) + "|(?:-- |['`\"‘])" + Pattern.quote(name);
        return Pattern.compile("(?:" + named + ")(?![\\w-])").matcher(line).find();
    }

    /** Any other word may be mere prose, unless quotes or colons set it off. */
    private static boolean setsOff(String line, String word) {
        if (word.isBlank() || word.length() > 200) return false;
        return Stream.concat(Stream.of(word), Stream.of(word.split("[,=]")))
                .filter(part -> part.length() > 1 && line.contains(part))
                .map(Pattern::quote)
                .map(part -> "['`\"\\p{Pi}\\p{Ps}&&[^(\\[{]] ?" + part
                        + " ?['`\"\\p{Pi}\\p{Pf}\\p{Pe}&&[^)\\]}]]|[:：] ?" + part + "(?::(?![\\w:])|：|\\.?$)")
                .anyMatch(setOff -> Pattern.compile(setOff).matcher(line).find());
    }

    boolean isWordedAsOne() {
        return byShell || OPENING.matcher(line).lookingAt();
    }

    /** The same each time that this program makes this complaint. */
    public String signature() {
        // Shells agree on little but the word that they blame.
        boolean named = byShell && (blamed.contains(call.path()) || blamed.contains(BACKTICK));
        return named ? "shell " + Text.line(blamed.getFirst(), 160) : masked(line);
    }

    /** For a complaint with many causes, of which this word is one; or, for {@link #ANY_WORD}, whatever it blames. */
    public String signature(String word) {
        if (!word.equals(ANY_WORD))
            return signature() + " @ " + Text.line(Trigger.anyNumber(Redactor.redact(word)), 160);
        return blamed.isEmpty() ? signature() : masked(line.replace(blamed.getFirst(), "_"));
    }

    private String masked(String text) {
        String steady = VARYING.matcher(Redactor.redact(text)).replaceAll("_");
        return (byShell ? "shell" : call.unwrapped().program()) + ": "
                + Text.line(Text.lower(SPEAKER.matcher(steady).replaceFirst("")), 160);
    }

    /** All under which its lesson may be stored, the most exact first. */
    public List<String> signatures() {
        Stream<String> exact = call.arguments().stream()
                .filter(word -> (word.startsWith("-") || word.contains("/")) && !word.contains(" "))
                .limit(EDGE)
                .map(this::signature);
        return Stream.of(exact, Stream.of(signature(), signature(ANY_WORD)), FirstSignatures.of(this))
                .flatMap(signatures -> signatures)
                .distinct()
                .toList();
    }
}
