package dev.crib.memory.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crib.base.system.Io;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import java.nio.file.Path;

/** This machine's random id, made on first use. */
public final class Machine {
    private Machine() {}

    public static String id(NoteStore store) {
        Path file = store.layout().local("machine-id");
        String known = Io.text(file).strip();
        if (!known.isEmpty()) return known;
        return store.locked(() -> {
            String id = Io.text(file).isBlank() ? Ids.random() : Io.text(file).strip();
            store.disk().write(file, id + "\n");
            return id;
        });
    }

    /** Asks the system, because Java's own call waits on a name look-up. */
    public static String hostName() {
        return Io.get(() -> Text.line(
                new String(
                        new ProcessBuilder("uname", "-n")
                                .start()
                                .getInputStream()
                                .readAllBytes(),
                        UTF_8),
                60));
    }
}
