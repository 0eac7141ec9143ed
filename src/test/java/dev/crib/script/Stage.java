package dev.crib.script;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.crib.rig.Home;
import dev.crib.rig.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** The machines of one script, and the remote that they share. */
final class Stage implements AutoCloseable {
    /** The address in the manual's examples. Git is told to read it as a local repository. */
    private static final String REMOTE = "git@example.com:me/memory.git";

    private static final String FIRST_MACHINE = "laptop";

    private final Placeholders placeholders;
    private final SequencedMap<String, Machine> machines = new LinkedHashMap<>();
    private Machine machine;
    private Path remote;

    Stage(Placeholders placeholders) {
        this.placeholders = placeholders;
        enter(FIRST_MACHINE);
    }

    Run run(Step step) throws IOException {
        List<String> words = Words.of(step.command());
        switch (words.getFirst()) {
            case "needs-binary" -> assumeFalse(Home.BINARY.isEmpty(), "It needs the built program.");
            case "machine" -> enter(words.get(1));
            default -> {
                return machine.run(placeholders.fill(step.source()));
            }
        }
        return Machine.SILENT;
    }

    private void enter(String name) {
        machine = machines.computeIfAbsent(name, _ -> new Machine(createHome(name), placeholders));
        placeholders.bind("home", machine.home.folder.toString());
        placeholders.bind("program", machine.home.program());
    }

    private Home createHome(String name) {
        Home home = Home.create(name);
        if (machines.isEmpty()) {
            remote = home.root.resolve("remote.git");
            home.git(home.root, "init", "-q", "--bare", remote.toString());
            placeholders.bind("remote", remote.toString());
        }
        home.git(home.root, "config", "--global", "url." + remote + ".insteadOf", REMOTE);
        // No script can reach the network, whatever address it names.
        home.git(home.root, "config", "--global", "protocol.allow", "never");
        home.git(home.root, "config", "--global", "protocol.file.allow", "always");
        return home;
    }

    boolean storesId(String id) {
        return Home.snapshot(machine.home.store()).values().stream().anyMatch(text -> text.contains('"' + id + '"'));
    }

    /** The first machine holds the remote, so it goes last. Each is closed even if another fails. */
    @Override
    public void close() {
        if (machines.isEmpty()) return;
        try {
            machines.pollLastEntry().getValue().home.close();
        } finally {
            close();
        }
    }
}
