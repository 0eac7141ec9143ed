package dev.crib.agent;

import dev.crib.base.text.Shell;
import java.util.List;
import java.util.Optional;

/** What a tool call does. */
public sealed interface Action {
    /** One file's new text. {@code before} is what it replaces, unless the whole file is written. */
    record Edit(String file, Optional<String> before, String after) {}

    /** {@code id} is "" in a whole list, and {@code subject} in a change that leaves it as it was. */
    record Task(String id, String status, String subject) {}

    /** The person's choice. */
    record Answer(String question, String choice) {}

    record Ran(String command) implements Action {
        public boolean callsCrib() {
            if (!command.contains("crib")) return false;
            return Shell.calls(command).stream().map(Shell.Call::program).anyMatch("crib"::equals);
        }
    }

    record Edited(List<Edit> edits) implements Action {}

    record Opened(String file) implements Action {}

    record Planned(String plan) implements Action {}

    record Asked(List<Answer> answers) implements Action {}

    record ListedTasks(List<Task> tasks) implements Action {}

    record ChangedTask(Task task) implements Action {}

    record Other() implements Action {}

    /** "" unless it runs one. */
    default String command() {
        return "";
    }

    default List<Edit> edits() {
        return List.of();
    }

    default List<String> editedFiles() {
        return edits().stream().map(Edit::file).distinct().toList();
    }
}
