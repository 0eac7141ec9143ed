package dev.crib.feature.context;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.text.Ids;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Things that happened in the background, each to be told to the person once. */
public record News(Layout layout) {
    public void add(String line) {
        Disk.SCRATCH.write(folder().resolve(Ids.hash(line)), line);
    }

    public List<String> take() {
        return Io.list(folder()).stream()
                .flatMap(file -> {
                    String line = Io.text(file);
                    return file.toFile().delete() ? Stream.of(line) : Stream.empty();
                })
                .toList();
    }

    private Path folder() {
        return layout.local("news");
    }
}
