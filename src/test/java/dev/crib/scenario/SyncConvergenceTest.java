package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.system.Io;
import dev.crib.rig.Fleet;
import dev.crib.rig.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Three machines edit, rename, delete, go offline and are killed in mid-sync. {@code -Dcrib.seeds} runs more seeds. */
@Tag("scenario")
class SyncConvergenceTest {
    static IntStream seeds() {
        int first = Integer.getInteger("crib.firstSeed", 0);
        return IntStream.range(first, first + Integer.getInteger("crib.seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theyConvergeAndNoEditIsLost(int seed) throws IOException {
        var random = new Random(seed);
        // Every line ever written, less those that someone could see and then removed.
        var owed = new HashSet<String>();
        var steps = new ArrayList<String>();
        try (Fleet fleet = new Fleet(3).connect()) {
            fleet.machines.getFirst().use(Home.PREVIOUS);
            for (int step = 0; step < 40; step++) {
                Home machine = fleet.machines.get(random.nextInt(3));
                if (random.nextInt(5) < 2) sync(fleet, machine, random);
                else edit(machine, "line" + step + "x", owed, random);
                steps.add(Io.name(machine.folder) + " then has " + files(machine));
            }
            fleet.syncAll("--allow-deletions");
            Map<String, String> files = files(fleet.machines.getFirst());
            fleet.machines.forEach(machine -> assertThat(files(machine)).isEqualTo(files));
            String all = String.join("\n", files.values());
            assertThat(all.lines())
                    .as(() -> String.join("\n", steps) + fleet.history())
                    .containsAll(owed);
            assertThat(all).doesNotContain("<<<<", ">>>>");
        }
    }

    @Test
    void theSyncThatMeetsAConflictSendsBothVersions() {
        try (Fleet fleet = new Fleet(2).connect()) {
            for (Home machine : fleet.machines) {
                Home.write(machine.store().resolve("memory/global/notes/n.md"), "By " + Io.name(machine.folder));
                machine.crib("sync");
            }
            assertThat(fleet.history()).contains("By user0", "By user1");
        }
    }

    @Test
    void meetingAConflictAgainKeepsWhatWasAddedToItsNote() {
        try (Fleet fleet = new Fleet(2).connect()) {
            Home first = fleet.machines.getFirst();
            Home second = fleet.machines.getLast();
            Path notes = second.store().resolve("memory/global/notes");
            for (String round : List.of("one", "two")) {
                Home.write(first.store().resolve("memory/global/notes/n.md"), "Theirs " + round + "\n");
                Home.write(notes.resolve("n.md"), "Ours\n");
                fleet.syncAll();
                Path conflict = Io.list(notes).getFirst();
                assertThat(Io.name(conflict)).startsWith("conflict-");
                Home.write(conflict, Io.text(conflict) + "Added in " + round + "\n");
            }
            assertThat(Io.list(notes).getFirst()).content().contains("Ours", "Added in one", "Added in two");
        }
    }

    private static Map<String, String> files(Home machine) {
        Map<String, String> files = Fleet.memory(machine);
        files.put("CLAUDE.md", Io.text(machine.claude().resolve("CLAUDE.md")));
        return files;
    }

    private static void edit(Home machine, String line, Set<String> owed, Random random) throws IOException {
        Path folder = machine.store().resolve("memory/global/notes");
        List<Path> files = Io.list(folder);
        Path file = files.isEmpty() || random.nextInt(6) == 0
                ? folder.resolve("n" + random.nextInt(4) + ".md")
                : files.get(random.nextInt(files.size()));
        if (!files.isEmpty() && random.nextInt(5) == 0) file = machine.claude().resolve("CLAUDE.md");
        var lines = new ArrayList<>(Io.text(file).lines().toList());
        if (lines.isEmpty() && file.startsWith(folder) && random.nextBoolean())
            lines.addAll(List.of("---", "id: id-" + line, "---"));
        int action = Files.exists(file) ? random.nextInt(8) : 0;
        int firstOwn = lines.lastIndexOf("---") + 1;
        if (action == 7) {
            lines.forEach(owed::remove);
            Files.delete(file);
        } else if (action == 6) {
            Files.move(file, folder.resolve("moved-" + line + ".md"));
        } else {
            int at = firstOwn + random.nextInt(lines.size() - firstOwn + 1);
            if (action >= 3 && at < lines.size()) owed.remove(lines.remove(at));
            lines.add(at, line);
            owed.add(line);
            Home.write(file, String.join("\n", lines) + "\n");
        }
    }

    private static void sync(Fleet fleet, Home machine, Random random) throws IOException {
        int trouble = random.nextInt(6);

        if (trouble == 0) {
            Path away = Files.move(fleet.remote, fleet.remote.resolveSibling("away"));
            assertThat(machine.attempt("sync").failure(1)).contains("could not be reached");
            Files.move(away, fleet.remote);
        } else if (trouble < 3 && !Home.BINARY.isEmpty()) {
            machine.kill(random, "sync", "--allow-deletions");
        } else {
            machine.crib("sync", "--allow-deletions");
        }
    }
}
