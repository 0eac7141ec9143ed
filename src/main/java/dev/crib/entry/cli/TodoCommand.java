package dev.crib.entry.cli;

import dev.crib.app.Notes;
import dev.crib.app.Work;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "List, add and finish things to do.",
        subcommands = {TodoCommand.Add.class, TodoCommand.Done.class},
        footer = {"crib todo --all-projects", "crib todo add \"Handle refunds\"", "crib todo done k3v9x2ab"})
final class TodoCommand extends CribCommand implements TakesJson {
    @Option(names = "--all-projects", description = "Every project's.")
    boolean allProjects;

    @Mixin
    ListWord list;

    @Override
    void run() {
        List<Work.Todo> todos = crib.work().todos(allProjects);
        print(Map.of("todos", todos), () -> {
            if (todos.isEmpty()) terminal.line("Nothing to do. `crib todo add TEXT` adds something.");
            terminal.table(todos, todo -> {
                Note note = todo.note();
                String where = note.scope().name() + (note.overlay().isEmpty() ? "" : " on " + note.branch());
                return List.of(todo.id(), where, Dates.day(note.created()), Text.line(todo.text(), 200));
            });
        });
    }

    @Command(name = "add", description = "Add something to do.")
    static final class Add extends CribCommand implements TakesJson {
        @Mixin
        ScopeOption scope;

        @Option(
                names = "--branch",
                negatable = true,
                description = "For this branch only, which is the default away from the default branch.")
        @Nullable
        Boolean onBranch;

        @Mixin
        TextArgument text;

        @Override
        void run() {
            var draft = Notes.Draft.of(Kind.TODO, text.required());
            save(draft, new Notes.New(scope.global, Optional.ofNullable(onBranch), List.of()));
        }
    }

    @Command(name = "done", description = "Finish todos.")
    static final class Done extends CribCommand {
        @Parameters(paramLabel = "ID", arity = "1..*", description = "As `crib todo` shows them.")
        List<String> ids = new ArrayList<>();

        @Override
        void run() {
            crib.work().finish(ids).forEach(done -> terminal.line("Done: " + done));
        }
    }
}
