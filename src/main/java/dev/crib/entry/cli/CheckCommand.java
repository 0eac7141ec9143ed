package dev.crib.entry.cli;

import dev.crib.app.Caller;
import dev.crib.app.Finding;
import dev.crib.app.MemoryChecks;
import dev.crib.app.SetupChecks;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Drift;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {"Look for faults in the memory.", "It exits with 1 if it finds any."},
        footer = {"  crib check", "  crib check --full --fix"})
final class CheckCommand extends CribCommand {
    @Option(names = "--full", description = "Also the hooks, commands, service, index, sync and settings.")
    boolean full;

    @Option(names = "--fix", description = "Mend what can safely be mended.")
    boolean fix;

    @Mixin
    AsJson json;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        List<Finding> findings = findings(context);
        if (fix) {
            findings.forEach(finding -> finding.fix().ifPresent(Runnable::run));
            context.caller().publish();
            if (!json.on && !dryRun.on)
                findings.stream()
                        .filter(finding -> finding.fix().isPresent())
                        .forEach(finding -> context.terminal().line("Mended: " + finding.problem()));
            findings = findings(context);
        }
        Terminal terminal = context.terminal();
        if (json.on)
            terminal.json(listing(
                    "findings",
                    findings.stream()
                            .map(finding -> Json.object()
                                    .put("check", finding.check())
                                    .put("problem", finding.problem())
                                    .put("remedy", finding.remedy()))));
        else if (findings.isEmpty()) terminal.line("All is well.");
        else
            findings.forEach(finding ->
                    terminal.line(finding.check() + ": " + finding.problem() + "\n  Remedy: " + finding.remedy()));
        if (!findings.isEmpty()) throw new CribException(Text.count(findings.size(), "finding") + ".");
    }

    private List<Finding> findings(Context context) {
        Caller caller = context.caller();
        Drift survey = caller.standing().survey();
        return Stream.concat(
                        new MemoryChecks(context.crib(), caller.site(), caller.catalog(), survey).run(),
                        full ? new SetupChecks(context.crib(), caller.site()).run() : Stream.empty())
                .toList();
    }
}
