package dev.crib.memory.store;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Claude's task list, as a conversation's entries tell it. */
public final class Tasks {
    private record Task(String status, String subject) {}

    private Tasks() {}

    /** The list is often replaced by a new one, so the last alone would not tell. */
    public static int everCompleted(List<Conversation.Entry> entries) {
        return (int) entries.stream()
                .filter(entry -> entry.type() == EntryType.TASKS || entry.type() == EntryType.TASK)
                .flatMap(entry -> entry.text().lines())
                .filter(line -> line.matches("(\\w+ )?completed\\b.*"))
                .distinct()
                .count();
    }

    /** What is still to do at the end. */
    static List<String> open(List<Conversation.Entry> entries) {
        var tasks = new LinkedHashMap<String, Task>();
        for (Conversation.Entry entry : entries) {
            if (entry.type() == EntryType.TASKS) {
                tasks.clear();
                entry.text()
                        .lines()
                        .map(line -> line.split(" ", 2))
                        .filter(parts -> parts.length == 2)
                        .forEach(parts -> tasks.put(parts[1], new Task(parts[0], parts[1])));
            } else if (entry.type() == EntryType.TASK) {
                String[] parts = (entry.text() + "  ").split(" ", 3);
                tasks.merge(
                        parts[0],
                        new Task(parts[1], parts[2].strip()),
                        (old, change) ->
                                change.subject().isEmpty() ? new Task(change.status(), old.subject()) : change);
            }
        }
        return tasks.values().stream()
                .filter(task -> Set.of("pending", "in_progress").contains(task.status())
                        && !task.subject().isEmpty())
                .map(Task::subject)
                .toList();
    }
}
