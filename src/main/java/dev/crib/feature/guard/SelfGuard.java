package dev.crib.feature.guard;

import dev.crib.agent.Verdict;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Shell;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;

/**
 * Claude cannot grant itself anything: whatever changes what Crib records, enforces or shares asks the person first.
 */
final class SelfGuard {

    private static final String EXPANSION = ".*[$*?{].*";

    private SelfGuard() {}

    static Verdict check(
            List<Shell.Call> calls, List<String> written, Path folder, Environment environment, Layout layout) {
        for (Shell.Call each : calls) {
            if (each.program().equals("crib") && needsApproval(each.arguments())) {
                String words = Text.line(Redactor.redact(String.join(" ", each.arguments())), 120);
                return ask("`crib " + words + "` changes what Crib keeps or enforces");
            }
        }

        String home = Matcher.quoteReplacement(environment.home() + "/");
        for (String name : written) {
            Path file = folder.resolve(name.replaceFirst("^(~|\\$HOME)/", home)).normalize();
            if (file.equals(layout.config()) || file.equals(layout.root()) || file.startsWith(layout.local("")))
                return ask("this writes to Crib's settings or approvals");
        }
        return Verdict.NONE;
    }

    private static Verdict ask(String reason) {
        return Verdict.of(Verdict.Level.ASK, reason + ", so it needs your approval.");
    }

    private static boolean needsApproval(List<String> words) {
        if (words.isEmpty()) return false;
        String command = words.getFirst();
        List<String> rest = words.subList(1, words.size());
        if (rest.equals(List.of("--help"))) return false;
        return switch (command) {
            case "pause", "resume", "install", "uninstall", "recover", "serve" -> true;
            case "reflect" ->
                goesBeyond(rest, "--evidence", "--apply", "-", "--json", "--dry-run")
                        && (!rest.contains("--dry-run")
                                || goesBeyond(rest, "--run", "--all-projects", "--json", "--dry-run"));
            case "forget" -> rest.stream().anyMatch(word -> word.startsWith("--purge") || word.matches(EXPANSION));
            case "rules" ->
                rest.contains("enforce")
                        || rest.contains("lift")
                        || (!rest.isEmpty() && rest.getFirst().matches(EXPANSION));
            case "config" -> !(rest.size() == 2 && rest.getFirst().equals("get")) && goesBeyond(rest, "--json");
            case "project" -> goesBeyond(rest, "list", "--json");
            case "promote" -> goesBeyond(rest, "--json");
            case "tidy" -> goesBeyond(rest, "--json", "--all-projects", "--dry-run");
            case "rebuild" -> goesBeyond(rest, "--json", "--dry-run");
            case "sync" -> goesBeyond(rest, "status", "log", "--json", "--dry-run");
            // An expansion could turn into anything.
            default -> command.contains("$");
        };
    }

    /** Whether a subcommand has any other words than those with which it only reads. */
    private static boolean goesBeyond(List<String> words, String... readOnly) {
        return !Set.of(readOnly).containsAll(words);
    }
}
