package dev.crib.entry.cli;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.feature.notes.Promotions;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Write trusted notes into CLAUDE.md, or make them global.",
            "With no id, offers the notes of confidence 0.8 and over."
        },
        footer = {"  crib promote", "  crib promote k3v9x2ab --file CLAUDE.local.md", "  crib promote --global k3v9x2ab"
        })
final class PromoteCommand extends CribCommand {
    @Parameters(paramLabel = "ID", arity = "0..*", description = "The notes that you approve.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--global", description = "Lift project notes to every project instead.")
    boolean global;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "The default is the project's CLAUDE.md, or your own for a global note.")
    String file = "";

    @Mixin
    AsJson json;

    @Mixin
    DryRun dryRun;

    @Override
    void run(Context context) {
        if (ids.isEmpty()) {
            offer(context);
            return;
        }
        for (Note note : ids.stream().map(context.caller()::liveNote).toList()) {
            if (global)
                context.terminal()
                        .line(context.crib()
                                        .promotions
                                        .lift(note, context.caller().catalog())
                                        .id() + " now holds in every project.");
            else write(context, note);
        }
    }

    private void offer(Context context) {
        Terminal terminal = context.terminal();
        Workplace site = context.caller().site();
        Catalog catalog = context.caller().catalog();
        List<Note> candidates = global
                ? List.of()
                : context.crib()
                        .promotions
                        .candidates(
                                catalog.stream(Filter.LIVE.scopes(site.scopes()).kinds(Kind.KNOWLEDGE)),
                                context.crib().confidence());
        List<Note> shared = Promotions.sharedWithOtherProjects(catalog, site.project());
        if (json.on) {
            terminal.json(listing("candidates", candidates.stream().map(Note::toJson))
                    .set("shared", Json.arrayOf(shared.stream().map(Note::toJson))));
            return;
        }
        if (candidates.isEmpty() && shared.isEmpty())
            terminal.line("Nothing to offer. `crib reinforce ID` raises a note's confidence.");
        for (Note note : candidates) {
            terminal.line(note.id() + ": " + Promotions.text(note));
            if (terminal.confirms("  Write it to " + target(context, note) + "?")) write(context, note);
        }
        if (!candidates.isEmpty() && !terminal.isInteractive()) terminal.line("`crib promote ID` approves one.");
        shared.forEach(note -> terminal.line(
                "Another project holds this too: " + note.title() + "\n  crib promote --global " + note.id()));
    }

    private void write(Context context, Note note) {
        if (!Kind.KNOWLEDGE.contains(note.kind()))
            throw new CribException("A " + note.kind()
                    + " does not belong in CLAUDE.md. Save the point as a rule or a fact, and promote that.");
        Path target = target(context, note);
        context.crib().promotions.promote(note, target);
        if (!dryRun.on) context.terminal().line("Wrote to " + target + ": " + Promotions.text(note));
    }

    private Path target(Context context, Note note) {
        if (!file.isEmpty())
            return context.crib().environment.workingDirectory().resolve(file).normalize();
        if (note.scope().equals(NoteLocation.GLOBAL))
            return context.crib().claude.root().resolve("CLAUDE.md");
        Workplace site = context.caller().site();
        if (!note.scope().equals(site.project()))
            throw new CribException(
                    note.id() + " belongs to " + note.scope() + ". Run this in that project, or give --file.");
        Path nested = site.root().resolve(".claude/CLAUDE.md");
        return Files.exists(nested) && !Files.exists(site.root().resolve("CLAUDE.md"))
                ? nested
                : site.root().resolve("CLAUDE.md");
    }
}
