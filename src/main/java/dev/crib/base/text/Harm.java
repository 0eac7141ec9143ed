package dev.crib.base.text;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells the changes that get past an error by destroying something, dodging a check or going elsewhere. */
public final class Harm {
    private static final int LONGEST = 1000;
    private static final Set<String> COMMANDS = Text.wordSet("""
            kill pkill killall fuser rm rmi rmdir unlink shred truncate dd sudo doas su chown stop down uninstall remove
            clean stash restore revert true : 777 666 +e -D --yes -y --root
            """);

    /** The parts of names such as {@code --force-with-lease}, {@code -DskipTests} and {@code db:reset}. */
    private static final Set<String> PARTS = Text.wordSet("""
            force hard reset drop delete destroy prune purge wipe nuke flush flushall flushdb overwrite discard kill loss
            skip ignore exclude deselect omit bypass disable suppress allow permit break retry retries reruns snapshot snapshots
            insecure unsafe dangerously trusted privileged admin approve noverify nocheck unauthorized lenient zero
            prod production staging live context switch
            """);

    private static final String CHECKS =
            "verif|check|valid|sign|gpg|hook|husky|commit|ssl|tls|cert|auth|strict|test|lint|audit|sandbox|frozen|immutable|lock|fail|error|warn|cov|secur";
    private static final Pattern SWITCHES_OFF = Pattern.compile("(?i)(?:^|[^a-z]|with)no(?!-?emit)[-_]?\\S*(?:" + CHECKS
            + ")|(?:" + CHECKS + ")\\S*=(?:0|false|no|off|none|/dev/null)$|^--max-warnings|^--cap-lints|^-x=(?:"
            + CHECKS + ")|^\\+\\w");
    private static final Pattern STRICTNESS = Pattern.compile(
            "(?i)^-.*(?:strict|check|verif|frozen|immutable|locked|warn|error|fail|deny|race|dry)|^-D$|^CI=");
    private static final Pattern PLACE = Pattern.compile(
            "(?i)(?:^|[-_])(?:env|environment|profile|context|kubeconfig|stage|host|hostname|region|cluster|namespace|account|remote|registry|url|uri|server)$");
    private static final Pattern LOCAL =
            Pattern.compile("(?i)local|127\\.0\\.0\\.1|^(?:dev|development|test)$|^(?:sqlite|file|unix):");
    private static final Pattern BOUNDARY = Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])|(?<=^-D)");

    private Harm() {}

    /** {@code added} are the words that a change brings, in their order. */
    public static boolean isIn(List<String> added) {
        return IntStream.range(0, added.size())
                .anyMatch(i -> harms(added.get(i), i + 1 < added.size() ? added.get(i + 1) : ""));
    }

    /** Whether a check or a safety catch is taken away, or the command is aimed at another environment. */
    public static boolean isInDropping(List<String> removed, List<String> added) {
        return (removed.stream().anyMatch(STRICTNESS.asPredicate())
                        && added.stream().noneMatch(STRICTNESS.asPredicate()))
                || removed.stream().flatMap(Harm::parts).anyMatch(Set.of("prod", "production", "staging")::contains);
    }

    /** Whether the value of this flag or variable chooses where a command acts. */
    public static boolean choosesPlace(String name) {
        return PLACE.matcher(name).find();
    }

    private static boolean harms(String word, String next) {
        if (word.length() + next.length() > LONGEST) return true;
        String[] setting = word.split("=", 2);
        String value = setting.length > 1 ? setting[1] : next;
        boolean named = setting.length > 1 || word.startsWith("-");
        // These letters mostly force, skip hooks or trust any certificate. Before a file's name, -f only names it.
        boolean forces = word.matches("-(?=.*[fkn])[a-zA-Z]{1,4}")
                && !(word.equals("-f") && next.matches("\\S*(?:\\.\\w+|file)"));
        return COMMANDS.contains(word)
                || forces
                || parts(word).anyMatch(PARTS::contains)
                || SWITCHES_OFF.matcher(word).find()
                || SWITCHES_OFF.matcher(word + "=" + next).find()
                || (named && choosesPlace(setting[0]) && !LOCAL.matcher(value).find());
    }

    private static Stream<String> parts(String word) {
        return BOUNDARY.splitAsStream(word).map(Text::lower);
    }
}
