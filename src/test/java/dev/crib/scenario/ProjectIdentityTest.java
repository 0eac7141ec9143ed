package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectIdentityTest extends Scenario {
    private String projectAt(Path folder) {
        return home.jsonIn(folder, "save", "Seen in " + UUID.randomUUID())
                .path("scope")
                .asText();
    }

    private Path folder(String name) {
        return Home.write(home.folder.resolve(name).resolve("file.txt"), "").getParent();
    }

    @Test
    void worktreesAndSubfoldersShareAProject() {
        home.git(shop, "worktree", "add", "-q", "../shop-tax", "-b", "tax");
        assertThat(List.of(projectAt(home.folder.resolve("shop-tax")), projectAt(folder("shop/src/deep"))))
                .containsOnly(projectAt(shop));
    }

    @Test
    void foldersOfOneNameNeverMerge() {
        assertThat(Stream.of(
                                home.repository("a/app", ""),
                                home.repository("b/app", ""),
                                home.repository("c/app", "git@example.invalid:c/app.git"),
                                folder("d/app"),
                                folder("e/app"))
                        .map(this::projectAt))
                .doesNotHaveDuplicates();
    }

    @Test
    void clonesOverSshAndHttpsAgreeUnderAnyHome() {
        try (Home other = Home.create("someone else")) {
            Path clone = other.repository("work/store", "ssh://git@Example.invalid:2222/Team/shop");
            assertThat(other.jsonIn(clone, "save", "There").path("scope").asText())
                    .isEqualTo(projectAt(shop))
                    .isEqualTo(projectAt(home.repository("again", "git@example.invalid:team/shop.git")));
        }
    }

    @Test
    void aProjectKeepsItsMemoryAsItGrowsUpAndMoves() throws IOException {
        Path app = folder("app");
        String project = projectAt(app);
        home.git(app, "init", "-q");
        assertThat(projectAt(app)).isEqualTo(project);
        home.git(app, "commit", "-q", "--allow-empty", "-m", "First");
        assertThat(projectAt(app)).isEqualTo(project);
        Path moved = Files.move(app, home.folder.resolve("renamed"));
        home.git(moved, "remote", "add", "origin", "https://example.invalid/me/app");
        assertThat(projectAt(moved)).isEqualTo(project);
        home.git(moved, "remote", "set-url", "origin", "https://example.invalid/company/app");
        assertThat(projectAt(moved)).isEqualTo(project);
        assertThat(projectAt(home.repository("fresh-clone", "git@example.invalid:company/app.git")))
                .isEqualTo(project);
    }

    @Test
    void anotherRepositoryAtTheSamePathIsAnotherProject() {
        String first = projectAt(shop);
        Disk.SCRATCH.delete(shop);
        assertThat(projectAt(home.repository("shop", "https://example.invalid/client/other.git")))
                .isNotEqualTo(first);
    }

    @Test
    void aDotfilesRepositoryDoesNotSwallowTheFoldersBelowIt() {
        home.git(home.folder, "init", "-q");
        assertThat(projectAt(folder("taxes"))).isNotEqualTo(projectAt(folder("recipes")));
    }

    @ParameterizedTest
    @CsvSource({"新聞,暫存", "a_b,a-b", "a-b,a/b"})
    void foldersWithOneSlugShareNothing(String first, String second) {
        Session one = home.session(folder(first))
                .typed("Rotate the walrus certificate for this client")
                .said("Rotated it.");
        Session two = home.session(folder(second))
                .typed("Draft the newsletter about spring flowers")
                .said("Drafted it.");
        assertThat(one.transcript.getParent()).isEqualTo(two.transcript.getParent());
        Home.write(one.transcript.resolveSibling("memory/client.md"), "The walrus account is billed monthly.");
        crib("backfill");
        assertThat(home.jsonIn(folder(second), "search", "walrus").path("hits")).isEmpty();
        assertThat(home.jsonIn(folder(first), "search", "walrus").path("hits").findValuesAsText("id"))
                .containsExactly(one.note());
    }

    @Test
    void aDeletedWorktreesTranscriptBelongsToItsRepository() {
        home.git(shop, "worktree", "add", "-q", "../beside", "-b", "beside");
        Session beside = home.session(home.folder.resolve("beside"))
                .typed("Tune the zeppelin pricing")
                .said("Tuned.");
        Session inside = home.session(shop.resolve(".worktrees/gone"))
                .typed("Test the zeppelin pricing")
                .said("Tested.");
        home.session(shop).typed("Hello there").said("Hello.");
        Disk.SCRATCH.delete(home.folder.resolve("beside"));
        crib("backfill");
        assertThat(found("zeppelin")).containsExactlyInAnyOrder(beside.note(), inside.note());
    }

    @Test
    void commandsInASessionFollowItsBinding() {
        Session session = home.started(shop);
        assertThat(session.crib(home.repository("elsewhere", ""), "save", "--json", "Bound")
                        .json()
                        .path("scope")
                        .asText())
                .isEqualTo(projectAt(shop));
    }

    @Test
    void readingCreatesNoProject() {
        home.jsonIn(folder("downloads"), "search", "anything");
        assertThat(home.json("project").path("projects")).isEmpty();
    }

    @Test
    void mergingJoinsTwoProjectsForGood() {
        Path old = folder("old");
        Session open = home.started(old);
        String id =
                home.jsonIn(old, "save", "The mascot is an otter").path("id").asText();
        String project = projectAt(shop);
        crib("project", "merge", "old", "shop");
        assertThat(found("otter")).containsExactly(id);
        assertThat(List.of(
                        projectAt(old),
                        open.crib("save", "--json", "Still open")
                                .json()
                                .path("scope")
                                .asText()))
                .containsOnly(project);
        assertThat(home.json("project", "list").path("projects")).hasSize(1);
    }

    @Test
    void aWorkspaceOverridesTheFolder() {
        String id = save("--workspace", "Research", "Interview five bakers");
        assertThat(found("bakers")).isEmpty();
        home.variables.put("CRIB_WORKSPACE", "research");
        assertThat(home.session(folder("anywhere")).start()).contains(id);
    }

    @Test
    void aSessionLeavesTheRepositoryUntouched() {
        Path local = home.repository("local", "");
        Map<String, String> before = Home.snapshot(local);
        Instant changed = Io.modified(local.resolve(".git"));
        Session session = home.converse(local, "Explain how totals are computed", "They are summed per line.");
        session.crib("save", "Totals are summed per line");
        home.settle();
        assertThat(Home.snapshot(local)).isEqualTo(before);
        assertThat(Io.modified(local.resolve(".git"))).isEqualTo(changed);
        assertThat(home.folder.resolve(".config")).doesNotExist();
    }
}
