package dev.crib.memory.search;

import static dev.crib.memory.store.EntryType.COMPACTED;
import static dev.crib.memory.store.EntryType.INTERRUPTED;
import static dev.crib.memory.store.EntryType.NAMED;
import static dev.crib.memory.store.EntryType.REVERTED;
import static dev.crib.memory.store.EntryType.TASK;
import static dev.crib.memory.store.EntryType.TASKS;
import static dev.crib.memory.store.EntryType.TITLED;
import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.EntryType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Cuts a note, and a session's conversation, into the pieces that search scores and quotes. */
final class Passages {
    private static final int WORDS = 120;
    private static final Set<EntryType> UNSEARCHED =
            Set.of(TASKS, TASK, INTERRUPTED, COMPACTED, TITLED, NAMED, REVERTED);

    private Passages() {}

    static List<String> ofConversation(List<Conversation.Entry> entries) {
        // The file can be edited by hand, so it is redacted again.
        return cut(entries.stream()
                .filter(entry -> !UNSEARCHED.contains(entry.type()))
                .map(entry -> Redactor.redact(entry.text()))
                .collect(joining("\n")));
    }

    /** Ends a passage at a line break if one comes soon enough, else between words. */
    static List<String> cut(String text) {
        var passages = new ArrayList<String>();
        int start = 0;
        int halfWords = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            boolean gap = c <= ' ';
            if (gap && at > 0 && text.charAt(at - 1) > ' ') halfWords += 2;
            else if (Text.isWide(c)) halfWords++;
            boolean overdue = halfWords >= 2 * WORDS + 60 || at - start > 20 * WORDS;
            boolean unbroken = at - start > 24 * WORDS && !Character.isHighSurrogate(c);
            if ((c == '\n' && halfWords >= 2 * WORDS - 30) || (overdue && (gap || c == '。')) || unbroken) {
                passages.add(text.substring(start, at + 1));
                start = at + 1;
                halfWords = 0;
            }
        }
        if (!text.substring(start).isBlank()) passages.add(text.substring(start));
        return passages;
    }
}
