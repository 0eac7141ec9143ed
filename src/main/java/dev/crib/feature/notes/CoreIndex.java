package dev.crib.feature.notes;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import dev.crib.base.system.Io;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Scope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes a scope's {@code core.md}: its topics, each with pointers to its best notes, within a fixed length. */
public final class CoreIndex {
    private static final int MOST_LINES = 150;
    private static final int CONSIDERED_PER_LINE = 3;

    private CoreIndex() {}

    public static void write(NoteStore store, Catalog catalog, Confidence confidence, Scope scope) {
        Path folder = store.folder(scope);
        Filter notes = Memory.toldUnasked(Filter.LIVE.scope(scope).kinds(Kind.KNOWLEDGE));
        Map<String, Integer> counts = catalog.topics(notes);
        var topics = new ArrayList<>(counts.keySet());
        topics.sort(comparingInt(topic -> -counts.getOrDefault(topic, 0)));
        int shown = Math.min(topics.size(), MOST_LINES / 6);
        var text = new StringBuilder(
                "# " + scope.name() + "\n\nCrib generates this file. Edit the notes that it points to.\n");
        for (String topic : topics.subList(0, shown)) {
            int count = counts.getOrDefault(topic, 0);
            int lines = Math.min(10, MOST_LINES / shown - 4);
            List<Note> best = catalog.notes(notes.topic(topic), CONSIDERED_PER_LINE * lines).stream()
                    .filter(confidence::isTrusted)
                    .sorted(comparingDouble(note -> -confidence.of(note)))
                    .limit(lines)
                    .toList();
            text.append("\n## " + (topic.isEmpty() ? "no topic" : topic) + " (" + Text.count(count, "note") + ")\n\n");
            for (Note note : best) {
                String title = note.title().replaceAll("[\\[\\]<>\\\\]", "\\\\$0");
                text.append("- [" + title + "](<" + note.location().name() + ">)\n");
            }
            if (count > best.size() && !topic.isEmpty()) text.append("- All: `crib show --topic " + topic + "`\n");
        }
        if (topics.size() > shown)
            text.append("\n`crib list --topics` lists " + Text.count(topics.size() - shown, "more topic") + ".\n");
        Path file = folder.resolve(NoteLocation.CORE);
        if (topics.isEmpty()) store.disk().scratch().delete(file);
        else if (Files.isDirectory(folder) && !Io.text(file).contentEquals(text))
            store.disk().scratch().write(file, text.toString());
    }
}
