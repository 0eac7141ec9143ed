package dev.crib.entry.cli;

import dev.crib.app.Notes;
import dev.crib.memory.store.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = """
        Save a note.
        The same text again reinforces its note. Text under a --title that is in use is added to that.""", footer = """
        crib save --kind decision "Prices are stored in cents"
        crib save --me "Prefers short answers"
        crib save --title "Release steps" - < steps.md""")
final class SaveCommand extends CribCommand implements TakesJson {
    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description = "fact (the default), preference, decision, todo, lesson or rule.")
    @Nullable
    Kind kind;

    @Mixin
    ScopeOption scope;

    @Option(
            names = "--branch",
            negatable = true,
            description = "For this branch only, until it is merged. That is the default for decisions and todos.")
    @Nullable
    Boolean onBranch;

    @Option(names = "--me", description = "Add it to me.md, which every conversation is told.")
    boolean me;

    @Option(names = "--title", paramLabel = "TITLE", description = "The default is the first sentence.")
    String title = "";

    @Option(names = "--topic", paramLabel = "TOPIC", description = "The default is inferred.")
    String topic = "";

    @Option(names = "--keywords", split = ",", paramLabel = "WORD", description = "Other words that should find it.")
    List<String> keywords = new ArrayList<>();

    @Option(
            names = "--supersedes",
            split = ",",
            paramLabel = "ID",
            description = "Retire the notes that this replaces.")
    List<String> supersedes = new ArrayList<>();

    @Option(names = "--id", paramLabel = "ID", description = "Update this note. Its earlier version is archived.")
    String id = "";

    @Mixin
    TextArgument text;

    @Override
    void run() {
        if (me && !(id.isEmpty() && supersedes.isEmpty()))
            throw misuse("--me adds to me.md, so it takes no --id or --supersedes.");
        if (!id.isEmpty() && (scope.global || onBranch != null))
            throw misuse("--id leaves a note where it is, so it takes no --global, --branch or --no-branch."
                    + " Leave that out, or move the note by saving its text with --supersedes " + id
                    + " in place of --id.");
        if (me && onBranch != null) throw misuse("me.md is for every project and branch. Leave out --me or --branch.");
        String body = id.isEmpty() ? text.required() : text.optional();
        var draft = new Notes.Draft(Optional.ofNullable(kind), body, title, topic, keywords, Notes.Conditions.ALWAYS);
        save(draft, target());
    }

    private Notes.Target target() {
        if (me) return new Notes.Me();
        if (!id.isEmpty()) return new Notes.Existing(id, supersedes);
        return new Notes.New(scope.global, Optional.ofNullable(onBranch), supersedes);
    }
}
