package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import dev.crib.app.Crib;
import dev.crib.base.system.Finding;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import java.util.List;
import java.util.Map;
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
    void run(Crib crib, Terminal terminal) {
        for (Finding finding : fix ? crib.maintenance().check(full) : List.<Finding>of()) {
            finding.fix().ifPresent(Runnable::run);
            if (finding.fix().isPresent() && !json.on) dryRun.done(terminal, "Mended: " + finding.problem());
        }
        List<Finding> findings = crib.maintenance().check(full);
        json.print(
                terminal,
                Map.of("findings", findings),
                findings.isEmpty()
                        ? "All is well."
                        : findings.stream()
                                .map(finding ->
                                        finding.check() + ": " + finding.problem() + "\n  Remedy: " + finding.remedy())
                                .collect(joining("\n")));
        if (!findings.isEmpty()) throw new CribException(Text.count(findings.size(), "finding") + ".");
    }
}
