package dev.crib.entry.cli;

import dev.crib.base.system.Finding;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {"Look for faults in the memory.", "It exits with 1 if it finds any."},
        footer = {"crib check", "crib check --full --fix"})
final class CheckCommand extends CribCommand implements TakesJson, TakesDryRun {
    @Option(names = "--full", description = "Also the hooks, commands, service, index, sync and settings.")
    boolean full;

    @Option(names = "--fix", description = "Mend what can safely be mended.")
    boolean fix;

    @Override
    void run() {
        for (Finding finding : fix ? crib.maintenance().check(full) : List.<Finding>of()) {
            finding.fix().ifPresent(Runnable::run);
            if (finding.fix().isPresent() && !json) done("Mended: " + finding.problem());
        }
        List<Finding> findings = crib.maintenance().check(full);
        Stream<String> lines =
                findings.stream().map(each -> each.check() + ": " + each.problem() + "\n  Remedy: " + each.remedy());
        print(Map.of("findings", findings), lines, "All is well.");
        if (!findings.isEmpty()) throw new CribException(Text.count(findings.size(), "finding") + ".");
    }
}
