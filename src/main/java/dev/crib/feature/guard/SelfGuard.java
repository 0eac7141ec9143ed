package dev.crib.feature.guard;

import dev.crib.agent.Verdict;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Shell;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;

/**
 * Claude cannot grant itself anything: whatever changes what Crib records, enforces or shares asks the person first.
 */
final class SelfGuard {

    /** Subcommands that ask, unless their words are all among those given, which only read. */
    private static final Map<String, Set<String>> READ_ONLY_FORMS = Map.of(
            "config",
            Set.of("--json"),
            "project",
            Set.of("list", "--json"),
            "promote",
            Set.of("--json"),
            "tidy",
            Set.of("--json", "--all-projects", "--dry-run"),
            "rebuild",
            Set.of("--json", "--dry-run"),
            "sync",
            Set.of("status", "log", "--json", "--dry-run"));

    private static final Set<String> ALWAYS = Set.of("pause", "resume", "install", "uninstall", "recover");

    private SelfGuard() {}

    static Verdict check(
            List<Shell.Call> calls, List<String> written, Path folder, Environment environment, Layout layout) {
        for (Shell.Call each : calls) {
            if (each.program().equals("crib") && needsApproval(each.arguments())) {
                return Verdict.of(
                        Verdict.Level.ASK,
                        "`crib " + Text.line(Redactor.redact(String.join(" ", each.arguments())), 120)
                                + "` changes what Crib keeps or enforces, so it needs your approval.");
            }
        }

        boolean editsSettings = written.stream()
                .map(file -> folder.resolve(
                                file.replaceFirst("^(~|\\$HOME)/", Matcher.quoteReplacement(environment.home() + "/")))
                        .normalize())
                .anyMatch(file -> file.equals(layout.config())
                        || file.equals(layout.root())
                        || file.startsWith(layout.local("")));
        return editsSettings
                ? Verdict.of(
                        Verdict.Level.ASK, "this writes to Crib's settings or approvals, so it needs your approval.")
                : Verdict.NONE;
    }

    private static boolean needsApproval(List<String> words) {
        if (words.isEmpty()) return false;
        String command = words.getFirst();
        List<String> rest = words.subList(1, words.size());
        if (rest.equals(List.of("--help"))) return false;
        // An expansion could turn into anything.
        if (command.contains("$")) return true;
        if (command.equals("forget"))
            return rest.stream().anyMatch(word -> word.startsWith("--purge") || word.matches(".*[$*?{].*"));
        if (command.equals("rules"))
            return rest.stream().anyMatch(word -> word.equals("enforce") || word.equals("lift"))
                    || (!rest.isEmpty() && rest.getFirst().matches(".*[$*?{].*"));
        if (command.equals("config") && rest.size() == 2 && rest.getFirst().equals("get")) return false;
        return ALWAYS.contains(command)
                || (READ_ONLY_FORMS.containsKey(command)
                        && !READ_ONLY_FORMS.get(command).containsAll(rest));
    }
}
