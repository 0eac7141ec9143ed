package dev.crib.feature.context;

import static java.util.stream.Collectors.joining;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What each context already holds, so that nothing is said twice. It outlives the window, for a resume. */
public final class Shown {
    public static final String ANY = "any";
    public static final String GONE = "gone";
    private static final int KEPT_DAYS = 30;

    private final Path folder;

    public Shown(Layout layout) {
        this.folder = layout.state("shown");
    }

    /** Changes when what the note says does. A session's record counts as one version, however it grows. */
    public static String version(Note note) {
        if (!note.isLive()) return GONE;
        return note.kind() == Kind.SESSION ? ANY : Ids.hash(note.gist() + "\n" + note.status());
    }

    /** The latest version of each id that the context has been told, or has written itself. */
    public Map<String, String> in(String context) {
        var versions = new HashMap<String, String>();
        Io.text(folder.resolve(context)).lines().map(line -> line.split(" ", 2)).forEach(parts -> {
            if (parts.length == 2) versions.put(parts[0], parts[1]);
            else versions.remove(parts[0]);
        });
        return versions;
    }

    public void add(String context, Collection<Message.Item> items) {
        append(context, items.stream().map(item -> item.id() + " " + item.version()));
    }

    /** Takes back what was marked and then not printed. */
    public void remove(String context, Collection<Message.Item> items) {
        append(context, items.stream().map(Message.Item::id));
    }

    private void append(String context, Stream<String> lines) {
        String text = lines.collect(joining("\n"));
        if (!text.isEmpty()) Disk.SCRATCH.appendLine(folder.resolve(context), text);
    }

    public void reset(String context) {
        Disk.SCRATCH.delete(folder.resolve(context));
    }

    public void sweep() {
        Io.list(folder).stream()
                .filter(file -> Dates.daysSince(Io.modified(file)) > KEPT_DAYS)
                .forEach(Disk.SCRATCH::delete);
    }
}
