package dev.crib.capture;

import dev.crib.store.Conversation;
import dev.crib.store.EntryType;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Claude's task list as it stood at the end of a conversation. */
record Tasks(List<String> open, List<String> completed) {
    private record Task(String status, String subject) {}

    static Tasks of(List<Conversation.Entry> entries) {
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
        return new Tasks(
                subjects(tasks.values(), Set.of("pending", "in_progress")),
                subjects(tasks.values(), Set.of("completed")));
    }

    private static List<String> subjects(Collection<Task> tasks, Set<String> statuses) {
        return tasks.stream()
                .filter(task ->
                        statuses.contains(task.status()) && !task.subject().isEmpty())
                .map(Task::subject)
                .toList();
    }
}
