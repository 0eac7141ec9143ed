package dev.crib.memory.store;

import dev.crib.base.text.CommandShape;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Where a session went round in circles. */
final class Pitfalls {
    private static final int RETRIES = 5;

    private Pitfalls() {}

    static List<String> of(Conversation conversation) {
        var streaks = new HashMap<String, Integer>();
        var worst = new LinkedHashMap<String, Integer>();
        for (Conversation.Entry entry : conversation.entries()) {
            if (entry.type() != EntryType.FAILED && (entry.type() != EntryType.RAN || streaks.isEmpty())) continue;
            String name = CommandShape.of(entry.text().lines().findFirst().orElse(""))
                    .main()
                    .map(CommandShape::name)
                    .orElse("");
            if (entry.type() == EntryType.RAN) streaks.remove(name);
            else if (streaks.merge(name, 1, Integer::sum) >= RETRIES)
                worst.merge(name, streaks.getOrDefault(name, 0), Math::max);
        }
        return Stream.concat(
                        worst.entrySet().stream()
                                .map(streak ->
                                        "`" + streak.getKey() + "` failed " + streak.getValue() + " times in a row"),
                        conversation.texts(EntryType.REVERTED).stream()
                                .distinct()
                                .map(file -> "Edits to " + file + " went back and forth"))
                .limit(6)
                .toList();
    }
}
