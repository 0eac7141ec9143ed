package dev.crib.entry.cli;

import dev.crib.app.Caller;
import dev.crib.feature.notes.Saver;
import dev.crib.memory.store.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {"Save a note.", "What is already known is reinforced, and a note of the same title is added to."
        },
        footer = {
            "  crib save --kind decision \"Prices are stored in cents\"",
            "  crib save --me \"Prefers short answers\"",
            "  crib save --title \"Release steps\" - < steps.md"
        })
final class SaveCommand extends CribCommand {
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
    AsJson json;

    @Mixin
    TextArgument text;

    @Override
    void run(Context context) {

        if ((me ? 1 : 0) + (id.isEmpty() ? 0 : 1) + (supersedes.isEmpty() ? 0 : 1) > 1)
            throw misuse("Use only one of --me, --id and --supersedes.");
        Saver.Result result = save(
                context.caller(), id.isEmpty() ? text.required(context.terminal()) : text.optional(context.terminal()));
        report(context, json, result);
    }

    private Saver.Result save(Caller caller, String content) {
        if (me) return caller.saver().aboutMe(content);
        List<String> words = keywords.stream()
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
        var draft = new Saver.Draft(scope.of(caller), Optional.ofNullable(kind), content, title, topic, words);
        if (!id.isEmpty()) return caller.saver().update(caller.liveNote(id), draft, caller.author());
        return caller.saver()
                .save(
                        draft.at(caller.site(), Optional.ofNullable(onBranch)),
                        caller.author(),
                        supersedes.stream().map(caller::liveNote).toList());
    }
}
