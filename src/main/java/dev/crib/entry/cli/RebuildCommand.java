package dev.crib.entry.cli;

import dev.crib.app.Caller;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Saver;
import dev.crib.feature.report.ProjectDraft;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Draft the project's memory from its repository.",
            "It reads manifests, README, CLAUDE.md and recent commits, and saves nothing until you confirm."
        },
        footer = {"  crib rebuild", "  crib rebuild --apply"})
final class RebuildCommand extends CribCommand {
    @Option(names = "--apply", description = "Save the draft. Notes of the same titles are replaced, and archived.")
    boolean apply;

    @Mixin
    AsJson json;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        Caller caller = context.caller();
        Terminal terminal = context.terminal();
        Map<String, String> draft = ProjectDraft.draft(caller.site());
        if (draft.isEmpty())
            throw new CribException(
                    "There is no manifest, README or history here to draft from. `crib save` records what you know.");
        if (json.on)
            terminal.json(listing(
                    "notes",
                    draft.entrySet().stream()
                            .map(note ->
                                    Json.object().put("title", note.getKey()).put("text", note.getValue()))));
        else draft.forEach((title, text) -> terminal.line(title + ": " + text));
        if (!apply && (json.on || !terminal.confirms("Save these notes?"))) {
            if (!json.on) terminal.faint("Nothing is saved. `crib rebuild --apply` saves this.");
            return;
        }
        String project = caller.siteForWriting().project();
        var author = new Author("tool", caller.session(), "");
        draft.forEach((title, text) -> {
            var note = new Saver.Draft(project, Optional.of(Kind.FACT), text, title, "project", List.of());
            caller.catalog().notes(Filter.LIVE.scope(project).topic("project").titled(title), 1).stream()
                    .findFirst()
                    .ifPresentOrElse(
                            old -> caller.saver().update(old, note, author),
                            () -> caller.saver().save(note, author, List.of()));
        });
        if (!json.on && !dryRun.on)
            terminal.faint("Saved " + Text.count(draft.size(), "note") + " under the topic project.");
    }
}
