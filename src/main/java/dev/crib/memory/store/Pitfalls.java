package dev.crib.memory.store;

import static dev.crib.memory.store.EntryType.RAN;
import static dev.crib.memory.store.EntryType.REVERTED;

import dev.crib.base.text.CommandShape;
import dev.crib.memory.store.Conversation.Entry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;

/** Where a session went round in circles. */
final class Pitfalls {
    private static final int RETRIES = 5;

    private Pitfalls() {}

    static List<String> of(Conversation conversation) {
        var streaks = new HashMap<String, Integer>();
        var worst = new LinkedHashMap<String, Integer>();
        for (Entry entry : conversation.entries()) {
            if (!entry.type().isCommand() || (entry.type() == RAN && streaks.isEmpty())) continue;
            String name = CommandShape.of(entry.command())
                    .main()
                    .map(CommandShape::name)
                    .orElse("");
            if (entry.type() == RAN) streaks.remove(name);
            else if (streaks.merge(name, 1, Integer::sum) >= RETRIES)
                worst.merge(name, streaks.getOrDefault(name, 0), Math::max);
        }
        var pitfalls = new LinkedHashSet<String>();
        worst.forEach((name, times) -> pitfalls.add("`" + name + "` failed " + times + " times in a row"));
        for (String file : conversation.texts(REVERTED)) pitfalls.add("Edits to " + file + " went back and forth");
        return pitfalls.stream().limit(6).toList();
    }
}
