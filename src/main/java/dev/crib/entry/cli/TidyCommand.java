package dev.crib.entry.cli;

import dev.crib.base.text.Text;
import dev.crib.feature.notes.Tidy;
import dev.crib.memory.search.Filter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Merge duplicates and put away what is finished or stale.",
            "It only shows what it would do, until you add --apply."
        },
        footer = {"  crib tidy", "  crib tidy --apply", "  crib tidy --undo"})
final class TidyCommand extends CribCommand {
    @Option(names = "--apply", description = "Do it.")
    boolean apply;

    @Option(names = "--undo", description = "Reverse the last --apply.")
    boolean undo;

    @Option(names = "--all-projects", description = "Every project, not only this one and global notes.")
    boolean allProjects;

    @Mixin
    AsJson json;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        if (apply && undo) throw misuse("Use either --apply or --undo.");
        Terminal terminal = context.terminal();
        var tidy = new Tidy(context.crib().store, context.crib().feedback);
        if (undo) {
            terminal.line("Restored "
                    + Text.count(tidy.undo(context.caller().catalog()).size(), "note") + ".");
            return;
        }
        List<Tidy.Step> steps =
                tidy.plan(context.caller().catalog(), context.caller().within(Filter.LIVE, allProjects));
        if (apply) tidy.apply(steps);
        if (json.on) {
            terminal.json(listing(
                            "steps",
                            steps.stream()
                                    .map(step -> step.note()
                                            .toJson()
                                            .put(
                                                    "action",
                                                    Text.lower(step.action().name()))
                                            .put("reason", step.reason())))
                    .put("applied", apply && !dryRun.on));
            return;
        }
        terminal.table(steps.stream()
                .map(step -> List.of(
                        Text.lower(step.action().name()),
                        step.note().id(),
                        step.note().title(),
                        step.reason()))
                .toList());
        terminal.line(
                steps.isEmpty()
                        ? "All is tidy."
                        : apply && !dryRun.on
                                ? "Done. `crib tidy --undo` reverses it."
                                : "Nothing has changed. `crib tidy --apply` does this.");
    }
}
