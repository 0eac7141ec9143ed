package dev.crib.guard;

import dev.crib.claude.ToolCall;
import dev.crib.config.Layout;
import dev.crib.text.Redactor;
import dev.crib.text.Shell;
import dev.crib.text.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Claude cannot grant itself anything: whatever changes what Crib records, enforces or shares asks the person first. */
public final class SelfGuard {
    /** The subcommands that Claude may run without a prompt. */
    public static final List<String> EVERYDAY = List.of(
            "save",
            "search",
            "show",
            "list",
            "brief",
            "todo",
            "handoff",
            "status",
            "stats",
            "forget",
            "restore",
            "reinforce",
            "weaken");

    /** Subcommands that ask, unless their words are all among those given, which only read. */
    private static final Map<String, Set<String>> READ_ONLY_FORMS =
            Map.of("config", Set.of("--json"), "project", Set.of("list", "--json"), "promote", Set.of("--json"));

    private static final Set<String> ALWAYS = Set.of("pause", "resume", "install", "uninstall");

    private SelfGuard() {}

    public static Verdict check(ToolCall call, Path folder, Layout layout) {
        List<Shell.Call> calls = Shell.calls(call.command());
        for (Shell.Call each : calls) {
            if (each.program().equals("crib") && needsApproval(each.arguments())) {
                return Verdict.ask("`crib " + Text.line(Redactor.redact(String.join(" ", each.arguments())), 120)
                        + "` changes what Crib keeps or enforces, so it needs your approval.");
            }
        }
        boolean editsSettings = Stream.concat(
                        Stream.of(call.editedFile()), calls.stream().flatMap(each -> each.writes().stream()))
                .filter(file -> !file.isEmpty() && file.indexOf(0) < 0)
                .map(file -> folder.resolve(file).normalize())
                .anyMatch(file -> file.equals(layout.config()) || file.startsWith(layout.local("")));
        return editsSettings
                ? Verdict.ask("this writes to Crib's settings or approvals, so it needs your approval.")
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
        if (command.equals("config") && rest.size() == 2 && rest.getFirst().equals("get")) return false;
        return ALWAYS.contains(command)
                || (READ_ONLY_FORMS.containsKey(command)
                        && !READ_ONLY_FORMS.get(command).containsAll(rest));
    }
}
