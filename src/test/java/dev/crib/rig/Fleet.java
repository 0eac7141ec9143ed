package dev.crib.rig;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Several machines around one bare remote. */
public final class Fleet implements AutoCloseable {
    public final List<Home> machines = new ArrayList<>();
    public final Path remote;

    public Fleet(int size) {
        for (int i = 0; i < size; i++) machines.add(Home.create("user" + i));
        remote = machines.getFirst().root.resolve("remote.git");
        // Its HEAD names a branch that is never born.
        machines.getFirst()
                .git(machines.getFirst().root, "init", "-q", "--bare", "--initial-branch=trunk", remote.toString());
    }

    public Fleet connect() {
        for (int i = 0; i < machines.size(); i++)
            machines.get(i).crib("sync", "init", "--machine", "machine" + i, remote.toString());
        return this;
    }

    /** Enough rounds for every change to reach every machine. */
    public void syncAll(String... options) {
        for (int round = 0; round < 3; round++)
            machines.forEach(machine -> machine.crib(
                    Stream.concat(Stream.of("sync"), Stream.of(options)).toArray(String[]::new)));
    }

    /** Every name and line that the remote has ever held. */
    public String history() {
        return machines.getFirst().git(remote, "log", "--all", "-p");
    }

    /** The travelling part of a machine's memory. */
    public static Map<String, String> memory(Home machine) {
        Map<String, String> files = Home.snapshot(machine.store().resolve("memory"));
        files.keySet()
                .removeIf(name ->
                        name.endsWith("core.md") || name.contains("archive/replaced/") || name.contains(".crib-"));
        return files;
    }

    @Override
    public void close() {
        machines.reversed().forEach(Home::close);
    }
}
