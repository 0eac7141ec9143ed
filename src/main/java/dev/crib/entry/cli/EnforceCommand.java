package dev.crib.entry.cli;

import dev.crib.agent.Verdict;
import dev.crib.app.Rules;
import dev.crib.base.text.Text;
import dev.crib.feature.guard.RuleGuards;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "enforce",
        description = "Make a rule a guard that stops tool calls. Editing or forgetting the note does not lift it.")
final class EnforceCommand extends CribCommand {
    @Parameters(paramLabel = "ID", description = "The rule.")
    String id = "";

    @Option(
            names = "--tool",
            paramLabel = "TOOL",
            description = "Bash (the default), or Edit for every tool that writes files.")
    String tool = RuleGuards.BASH;

    @Option(
            names = "--pattern",
            required = true,
            paramLabel = "REGEX",
            description = "Sought in each command of a line, or in the file's path.")
    String pattern = "";

    @Option(names = "--content", paramLabel = "REGEX", description = "With Edit: only if the text written matches too.")
    String content = "";

    @Option(names = "--action", paramLabel = "ACTION", description = "warn, ask (the default) or deny.")
    String action = "ask";

    @Override
    void run() {
        boolean bash = tool.equalsIgnoreCase(RuleGuards.BASH);
        if (!bash && !tool.matches("(?i)edit|write"))
            throw misuse("A guard can watch Bash or Edit, not \"" + tool + "\".");
        if (!action.matches("(?i)warn|ask|deny")) throw misuse("--action takes warn, ask or deny.");
        if (pattern.isEmpty() || pattern.length() + content.length() > 1000 || (bash && !content.isEmpty()))
            throw misuse("Give a pattern of up to 1,000 characters, and --content only with --tool Edit.");
        var rule = crib.rules().enforce(new Rules.GuardRequest(id, !bash, pattern, content, Verdict.Level.of(action)));
        terminal.line("Enforced (" + Text.lower(action) + " on " + watched(rule) + "): " + rule.text()
                + "\n`crib rules lift " + rule.id() + "` ends it.");
    }

    static String watched(RuleGuards.Rule rule) {
        return rule.tool() + " " + rule.pattern() + (rule.content().isEmpty() ? "" : " writing " + rule.content());
    }

    @Command(name = "lift", description = "End a guard.")
    static final class Lift extends CribCommand {
        @Parameters(paramLabel = "ID", description = "The guard's rule.")
        String id = "";

        @Override
        void run() {
            crib.rules().lift(id);
            terminal.line("Lifted " + id + ".");
        }
    }
}
