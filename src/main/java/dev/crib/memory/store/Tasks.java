package dev.crib.memory.store;

import dev.crib.memory.store.Conversation.Entry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Claude's task list, as a conversation's entries tell it. */
public final class Tasks {
    private record Task(String status, String subject) {}

    private Tasks() {}

    /** The list is often replaced by a new one, so the last alone would not tell. */
    public static int everCompleted(List<Entry> entries) {
        return (int) entries.stream()
                .filter(entry -> entry.type().isTask())
                .flatMap(entry -> entry.text().lines())
                .filter(line -> line.matches("(\\w+ )?completed\\b.*"))
                .distinct()
                .count();
    }

    /** What is still to do at the end. */
    static List<String> open(List<Entry> entries) {
        var tasks = new LinkedHashMap<String, Task>();
        for (Entry entry : entries) {
            if (entry.type() == EntryType.TASKS) {
                tasks.clear();
                for (String line : entry.text().lines().toList()) {
                    String[] parts = line.split(" ", 2);
                    if (parts.length == 2) tasks.put(parts[1], new Task(parts[0], parts[1]));
                }
            } else if (entry.type() == EntryType.TASK) {
                String[] parts = (entry.text() + "  ").split(" ", 3);
                Task change = new Task(parts[1], parts[2].strip());
                String subject =
                        change.subject.isEmpty() ? tasks.getOrDefault(parts[0], change).subject : change.subject;
                tasks.put(parts[0], new Task(change.status, subject));
            }
        }
        return tasks.values().stream()
                .filter(task -> Set.of("pending", "in_progress").contains(task.status) && !task.subject.isEmpty())
                .map(Task::subject)
                .toList();
    }
}
