package dev.crib.entry.cli;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import dev.crib.app.Caller;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Saver;
import dev.crib.feature.notes.Todos;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Projects;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "List, add and finish things to do.",
        subcommands = {TodoCommand.Add.class, TodoCommand.Done.class},
        footer = {"  crib todo --all-projects", "  crib todo add \"Handle refunds\"", "  crib todo done k3v9x2ab"})
final class TodoCommand extends CribCommand {
    @Option(names = "--all-projects", description = "Every project's.")
    boolean allProjects;

    @Mixin
    AsJson json;

    @Mixin
    ListWord list;

    private record Item(String id, Note note, String text) {}

    @Override
    void run(Context context) {
        Filter filter = context.caller().within(Filter.LIVE, allProjects);
        var items = new ArrayList<Item>();
        for (Note note : Todos.open(context.caller().catalog(), filter).stream()
                .sorted(comparing(Note::scope))
                .toList()) {
            List<String> open = note.openTodos();
            for (int i = 0; i < open.size(); i++)
                items.add(new Item(note.id() + (open.size() > 1 ? ":" + (i + 1) : ""), note, open.get(i)));
        }
        Terminal terminal = context.terminal();
        if (json.on)
            terminal.json(listing(
                    "todos",
                    items.stream()
                            .map(item ->
                                    item.note().toJson().put("id", item.id()).put("text", item.text()))));
        else if (items.isEmpty()) terminal.line("Nothing to do. `crib todo add TEXT` adds something.");
        else
            terminal.table(items.stream()
                    .map(item -> List.of(
                            item.id(),
                            Projects.nameOf(item.note().scope())
                                    + (item.note().place().overlay().isEmpty()
                                            ? ""
                                            : " on " + item.note().branch()),
                            Dates.day(item.note().created()).toString(),
                            Text.line(item.text(), 200)))
                    .toList());
    }

    @Command(name = "add", description = "Add something to do.")
    static final class Add extends CribCommand {
        @Mixin
        ScopeOption scope;

        @Option(
                names = "--branch",
                negatable = true,
                description = "For this branch only, which is the default away from the default branch.")
        @Nullable
        Boolean onBranch;

        @Mixin
        AsJson json;

        @Mixin
        TextArgument text;

        @Override
        void run(Context context) {
            Caller caller = context.caller();
            String content = text.required(context.terminal());
            var draft = Saver.Draft.of(scope.of(caller), Kind.TODO, content);
            Saver.Result result = caller.saver()
                    .save(draft.at(caller.site(), Optional.ofNullable(onBranch)), caller.author(), List.of());
            report(context, json, result);
        }
    }

    @Command(name = "done", description = "Finish todos.")
    static final class Done extends CribCommand {
        @Parameters(paramLabel = "ID", arity = "1..*", description = "As `crib todo` shows them.")
        List<String> ids = new ArrayList<>();

        private record Target(Note note, int item) {}

        @Override
        void run(Context context) {
            // Last items first, so that ticking one does not renumber the next.
            List<Target> targets = ids.stream()
                    .distinct()
                    .map(id -> id.split(":(?=\\d{1,6}$)", 2))
                    .map(parts -> new Target(
                            context.caller().liveNote(parts[0]), parts.length == 2 ? Integer.parseInt(parts[1]) : 0))
                    .sorted(comparingInt(Target::item).reversed())
                    .toList();
            for (Target target : targets) {
                Todos.finish(context.crib().store, target.note(), target.item());
                context.terminal()
                        .line("Done: "
                                + (target.item() == 0
                                        ? target.note().title()
                                        : target.note().openTodos().get(target.item() - 1)));
            }
        }
    }
}
