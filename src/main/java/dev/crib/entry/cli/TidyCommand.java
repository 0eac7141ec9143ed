package dev.crib.entry.cli;

import dev.crib.app.Maintenance;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Tidy;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = """
        Merge duplicates and put away what is finished or stale.
        It only shows what it would do, until you add --apply.""", footer = """
        crib tidy
        crib tidy --apply
        crib tidy --undo""")
final class TidyCommand extends CribCommand implements TakesJson, TakesDryRun {
    @Option(names = "--apply", description = "Do it.")
    boolean apply;

    @Option(names = "--undo", description = "Reverse the last --apply.")
    boolean undo;

    @Option(names = "--all-projects", description = "Every project, not only this one and global notes.")
    boolean allProjects;

    @Override
    void run() {
        if (apply && undo) throw misuse("Use either --apply or --undo.");
        if (undo) {
            done("Restored " + Text.count(crib.maintenance().undoTidy().size(), "note") + ".");
            return;
        }
        Maintenance.Tidying tidying = crib.maintenance().tidy(allProjects, apply);
        print(tidying, () -> describe(tidying));
    }

    private void describe(Maintenance.Tidying tidying) {
        List<Tidy.Step> steps = tidying.steps();
        for (Tidy.Step step : steps) {
            String action = Text.lower(step.action().name());
            terminal.table(List.of(step.note()), note -> List.of(action, note.id(), note.title(), step.reason()));
            if (step.showsBoth())
                step.notes().forEach(note -> terminal.line("  " + note.namedLabel() + " " + Text.quote(note.gist())));
        }
        long comparisons = steps.stream()
                .filter(step -> step.action() == Tidy.Action.COMPARE)
                .count();
        if (steps.isEmpty()) terminal.line("All is tidy.");
        if (comparisons > 0)
            terminal.line("Where two say the same, `crib forget` one, or `crib save --supersedes ID,ID TEXT`.");
        if (comparisons == steps.size()) return;
        if (!tidying.applied()) terminal.line("Nothing has changed. `crib tidy --apply` does this.");
        else if (comparisons + tidying.unseen().size() < steps.size())
            terminal.line("Done. `crib tidy --undo` reverses it.");
        if (tidying.applied() && !tidying.unseen().isEmpty())
            terminal.line("Notes that differ were left. Now that you have seen both, `crib tidy --apply` merges them.");
    }
}
