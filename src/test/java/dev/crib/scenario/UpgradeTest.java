package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.Fleet;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * The folder {@code format-1} holds a machine as commit e75e467 left it, what that build showed of each note, and the
 * remote. A second machine on that build has pushed since the first last synced, and the first has a note unsent.
 */
class UpgradeTest extends Scenario {
    private static final String PORTS = "qqmn2e07";

    private Path remote;

    @BeforeEach
    void restoreTheOldMachine() {
        remote = home.root.resolve("remote.git");
        home.git(home.root, "init", "-q", "--bare", remote.toString());
        home.execute(remote, Map.of(), fixture("remote.txt"), List.of("git", "fast-import", "--quiet"))
                .succeeded();
        home.git(shop, "branch", "coupons");
        Json.lenient(fixture("files.json"))
                .forEachEntry((path, text) -> Home.write(home.folder.resolve(path), text.asText()));
    }

    private String fixture(String name) {
        return Io.text(Path.of("src/test/resources/format-1", name))
                .replace("{home}", home.folder.toString())
                .replace("{slug}", home.folder.toString().replaceAll("\\W", "-"))
                .replace("{remote}", remote.toString());
    }

    private static Map<String, String> notes(Home machine) {
        Map<String, String> files = Fleet.memory(machine);
        files.keySet().removeIf(name -> name.startsWith("feedback/"));
        return files;
    }

    @Test
    void everyNoteIsShownAsTheOldBuildShowedItAndNoFileChanges() {
        Map<String, String> before = notes(home);
        Json.lenient(fixture("shown.json")).forEachEntry((id, old) -> {
            JsonNode now = old.has("conversation") ? home.json("show", "--conversation", id) : home.json("show", id);
            var expected = (ObjectNode) old;
            expected.withObjectProperty("source").putArray("records");
            // The rest fade, and a file without dates takes them from the disk.
            if (!Set.of("decision", "rule").contains(old.path("kind").asText())) expected.remove("confidence");
            if (!old.path("frontMatter").has("created")) expected.remove(List.of("created", "updated"));
            assertThat(((ObjectNode) now)
                            .retain(expected.propertyStream()
                                    .map(Map.Entry::getKey)
                                    .toList()))
                    .isEqualTo(expected);
        });
        assertThat(found("--kind", "fact", "備份")).containsExactly("xrdg97ps");
        assertThat(crib("restore", "--versions", PORTS).out())
                .matches("1\tuntil \\S+ \\S+\tPorts: The API listens on 8080.\n");
        assertThat(notes(home)).isEqualTo(before);
    }

    @Test
    @EnabledIfSystemProperty(named = "crib.previous", matches = ".+")
    void twoMachinesThatUpgradeAtDifferentTimesLoseNothing() {
        try (Fleet fleet = new Fleet(2)) {
            fleet.machines.forEach(machine -> machine.use(Home.PREVIOUS));
            fleet.connect();
            var owed = new HashMap<String, String>();
            for (int upgraded = 0; upgraded <= 2; upgraded++) {
                if (upgraded > 0) fleet.machines.get(upgraded - 1).use("");
                for (Home machine : fleet.machines) {
                    String bird = List.of("heron", "egret", "ibis", "stork", "crane", "rail")
                            .get(owed.size() / 2);
                    Session session = machine.started(machine.project())
                            .turn("Count each " + bird + " on the pond", "There are nine.");
                    String id = session.crib("save", "--json", "--topic", "birds", bird + " nests")
                            .json()
                            .path("id")
                            .asText();
                    session.end().crib("state", "--continue");
                    machine.crib("diary");
                    machine.crib("save", "--me", "Likes the " + bird);
                    owed.put(id, bird + " nests");
                    owed.put(session.note(), "Count each " + bird + " on the pond");
                }
                fleet.syncAll();
                for (Home machine : fleet.machines) {
                    owed.forEach((id, title) -> assertThat(
                                    machine.json("show", id).path("title").asText())
                            .isEqualTo(title));
                    assertThat(machine.json("show", "me")
                                    .path("body")
                                    .asText()
                                    .lines()
                                    .filter(line -> line.contains("Likes")))
                            .hasSize(owed.size() / 2);
                }
            }
        }
    }

    @Test
    void aDetectedLessonThatIsLearnedAgainComesToHeadItsMistakeOff() {
        home.started(shop)
                .typed("Run the cart tests")
                .failed("npx jest --testPathPattern cart", "error: unknown option '--testPathPattern'")
                .ran("npx jest --testPathPatterns cart", "Tests: 2 passed")
                .end();
        home.settle();
        assertThat(home.started(shop)
                        .beforeCommand("npx jest --testPathPattern tax")
                        .context())
                .contains("[z17ecrfj lesson", "Use `--testPathPatterns` instead of `--testPathPattern`.");
    }

    @Test
    void itsSettingsAndGuardsStillHold() {
        assertThat(crib("config", "get", "briefing.tokens").out()).isEqualTo("900\n");
        assertThat(home.started(shop).beforeCommand("npm install").decision()).isEqualTo("deny");
    }

    @Test
    void syncCarriesOnWithAMachineThatHasNotUpgradedAndLeavesItsFilesAsTheyAre() {
        String theirs = home.git(remote, "rev-parse", "main");
        crib("sync");
        assertThat(home.git(remote, "diff", "--name-status", theirs, "main"))
                .isEqualTo("A\tmemory/projects/shop-9be52e3e/notes/receipts-are-sent-as-pdf-pmjbed6n.md");
        assertThat(home.json("show", PORTS).path("body").asText())
                .isEqualTo("The API listens on 9090.\n\nThe admin page is on 9091.");
        try (Home other = Home.create("other")) {
            other.crib("recover", remote.toString());
            Map<String, String> travelling = notes(home);
            travelling.keySet().removeIf(name -> name.contains("/conversations/"));
            assertThat(notes(other)).isEqualTo(travelling);
        }
    }
}
