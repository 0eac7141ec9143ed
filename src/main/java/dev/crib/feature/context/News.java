package dev.crib.feature.context;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Ids;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Purged;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Things that happened in the background, each to be told to the person once. */
public record News(Layout layout) {
    public void add(String line) {
        Disk.SCRATCH.write(folder().resolve(Ids.hash(line)), line);
    }

    /** A line that names a note quotes it. */
    public void forget(Purged purged) {
        for (Path file : Io.list(folder())) {
            if (purged.notes().stream().map(NoteId::value).anyMatch(Io.text(file)::contains)) Disk.SCRATCH.delete(file);
        }
    }

    public List<String> take() {
        var lines = new ArrayList<String>();
        for (Path file : Io.list(folder())) {
            String line = Io.text(file);
            if (file.toFile().delete()) lines.add(line);
        }
        return lines;
    }

    private Path folder() {
        return layout.local("news");
    }
}
