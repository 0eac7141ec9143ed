package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.git.Manifests;
import dev.crib.base.system.Disk;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DriftTest extends Scenario {
    private void commit(String file, String text, String... options) {
        Home.write(shop.resolve(file), text);
        home.git(shop, "add", "-A");
        home.git(
                shop,
                Stream.concat(Stream.of("commit", "-qm", "Change " + file), Stream.of(options))
                        .toArray(String[]::new));
    }

    @Test
    void theBriefingSaysWhatWasCommittedSinceAndWhichNotesThatOutdates() {
        commit("package.json", "{\"dependencies\": {\"express\": \"4\"}}");
        commit("src/old.js", "old");
        save("The API runs on Express");
        save("Totals are in src/old.js, e.g. for carts");
        save("Expressions are cached in docs/never-existed.md");
        home.converse(shop, "Look at the totals for me", "They look fine.");
        assertThat(home.session(shop).start()).doesNotContain("Since the last session");
        home.git(shop, "rm", "-q", "src/old.js");
        commit(
                "package.json",
                "{\"dependencies\": {\"fastify\": \"5\"}}",
                "--author",
                "Priya <p@example.com>",
                "--date",
                "2020-01-01");
        commit("a.txt", "a");
        Map<String, String> before = Home.snapshot(shop);
        assertThat(home.session(shop).start())
                .contains(
                        "2 commits: 1 by the user, 1 by Priya",
                        "added fastify; removed express",
                        "(express is no longer a dependency)",
                        "(src/old.js is deleted)",
                        "2 notes may be out of date");
        assertThat(crib("status").out())
                .contains("Priya: Change package.json", "src/old.js is deleted", "2 of 3 notes");
        assertThat(Home.snapshot(shop)).isEqualTo(before);
    }

    @Test
    void pulledCommitsCountThoughTheyAreOlderThanTheNoteAndRespellingIsNoRemoval() {
        commit("requirements.txt", "Jinja2\ntyping_extensions\n");
        commit("src/old.py", "old");
        save("Jinja2 is set up in src/old.py");
        home.converse(shop, "Look at the templates for me", "They look fine.");
        home.git(shop, "rm", "-q", "src/old.py");
        commit("requirements.txt", "jinja2\ntyping-extensions\n");
        home.execute(
                        shop,
                        Map.of("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z"),
                        "",
                        List.of("sh", "-c", "for i in $(seq 110); do git commit -q --allow-empty -m Old; done"))
                .succeeded();
        assertThat(home.session(shop).start())
                .contains("(src/old.py is deleted)")
                .doesNotContain("no longer", "removed");
    }

    @Test
    void whatASparseCheckoutLeavesOutIsNotDeleted() {
        commit("src/cart.js", "cart");
        save("Totals are in src/cart.js");
        home.git(shop, "sparse-checkout", "set", "docs");
        assertThat(home.session(shop).start()).contains("Totals are in").doesNotContain("deleted");
    }

    @Test
    void aRenameIsRemarkedOnAndNeverWrittenIntoTheNote() {
        commit("src/auth.js", "one\ntwo\nthree\nfour\n");
        String id = save("Sessions expire in src/auth.js and not lib/src/auth.js");
        home.git(shop, "switch", "-qc", "tidy");
        home.git(shop, "mv", "src/auth.js", "src/login.js");
        commit("src/login.js", "one\ntwo\nthree\nfour\nfive\n");
        assertThat(home.session(shop).start()).contains("(src/auth.js is now src/login.js)");
        assertThat(pathOf(id)).content().doesNotContain("login");
        home.git(shop, "switch", "-q", "main");
        home.git(shop, "merge", "-q", "tidy");
        assertThat(home.session(shop).start())
                .contains("expire in src/auth.js and not lib/src/auth.js (src/auth.js is now src/login.js)");
        assertThat(pathOf(id)).content().doesNotContain("login");
    }

    @Test
    void aRecalledNoteSaysThatItsFileHasChangedInOrOutsideGit() {
        Path plain = Home.write(home.folder.resolve("plain/src/tax.js"), "")
                .getParent()
                .getParent();
        crib("config", "set", "briefing.tokens", "0");
        home.jsonIn(plain, "save", "Sales tax rounding lives in src/tax.js");
        assertThat(plain.resolve("src/tax.js").toFile().setLastModified(System.currentTimeMillis() + 60_000))
                .isTrue();
        assertThat(home.started(plain).prompt("how does sales tax rounding go")).contains("(modified since: tax.js)");
        Disk.SCRATCH.delete(plain.resolve("src/tax.js"));
        assertThat(home.started(plain).prompt("how does sales tax rounding go")).contains("(src/tax.js is deleted)");
    }

    @Test
    void switchingBranchSwitchesStateAndWorkNotesInMidConversation() {
        save("--kind", "decision", "--title", "Rounding", "Round per order");
        home.git(shop, "switch", "-qc", "feat/tax");
        crib("state", "--task", "Sales tax", "--next", "Test tax.js", "--blocker", "No tax tables");
        save("--kind", "decision", "--title", "Rounding", "Round per line");
        assertThat(crib("brief").out()).contains("per line").doesNotContain("per order");
        home.git(shop, "switch", "-q", "main");
        Session session = home.session(shop);
        assertThat(session.start()).contains("per order").doesNotContain("per line", "Sales tax");
        home.git(shop, "switch", "-q", "feat/tax");
        assertThat(session.prompt("go on"))
                .contains("branch feat/tax", "Task: Sales tax", "Blockers: No tax tables", "per line");
        assertThat(session.prompt("go on")).isEmpty();
        home.git(shop, "switch", "-q", "--detach");
        assertThat(crib("brief").out()).contains("per order").doesNotContain("Sales tax");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--ff-only", "--no-ff", "--squash"})
    void aMergeFoldsDecisionsIntoTheProjectAndArchivesTheRest(String how) {
        commit("a.txt", "1\n2\n3\n4\n5\n6\n7\n8\n");
        home.git(shop, "switch", "-qc", "tax");
        String decision = save("--kind", "decision", "Round per line");
        crib("state", "--task", "Sales tax");
        assertThat(crib("brief").out())
                .as("a branch with no commit yet is not merged")
                .contains("Sales tax");
        commit("a.txt", "one\n2\n3\n4\n5\n6\n7\n8\n");
        commit("b.txt", "b");
        home.git(shop, "switch", "-q", "main");
        if (!how.equals("--ff-only")) commit("a.txt", "1\n2\n3\n4\n5\n6\n7\neight\n");
        assertThat(crib("brief").out()).doesNotContain("Round per line");
        home.git(shop, "merge", "-q", "--no-edit", how, "tax");
        if (how.equals("--squash")) home.git(shop, "commit", "-qm", "Tax");
        home.git(shop, "branch", "-qD", "tax");
        assertThat(home.session(shop).start()).contains(decision).doesNotContain("Sales tax");
        assertThat(pathOf(decision).toString()).doesNotContain("branches");
        assertThat(listed("--archived", "--kind", "state")).hasSize(1);
    }

    static Stream<Arguments> manifests() {
        return Stream.of(
                Arguments.of(
                        "package.json",
                        "{\"name\": \"x\", \"dependencies\": {\"a\": \"1\"}, \"devDependencies\": {\"b\": \"1\"}}"),
                Arguments.of("requirements-dev.txt", "# c\r\na[x]>=1\r\n-r other.txt\r\nb\r\n"),
                Arguments.of(
                        "pyproject.toml",
                        "[project]\nname = \"x\"\ndependencies = [\n  \"a[x]>=1,<2\",\n]\nkeywords = [\"no\"]\n[dependency-groups]\ndev = [\"b\"]\n"),
                Arguments.of(
                        "Cargo.toml",
                        "[package]\nname = \"x\"\n[dependencies]\na = { version = \"1\" }\n[target.'cfg(unix)'.dependencies.b]\nversion = \"1\"\n"),
                Arguments.of(
                        "pom.xml",
                        "<artifactId>x</artifactId><dependency><groupId>g</groupId><artifactId>a</artifactId></dependency><dependency>\n<artifactId>b</artifactId></dependency>"),
                Arguments.of(
                        "go.mod",
                        "module x.io/x\n\nrequire x.io/a v1.0.0\nrequire (\n\tx.io/b v1.2.0\n\tx.io/c v1.0.0 // indirect\n)\n"));
    }

    @ParameterizedTest
    @MethodSource("manifests")
    void eachEcosystemsDependenciesAreRead(String name, String text) {
        assertThat(Manifests.dependencies(name, text))
                .map(dependency -> dependency.replace("x.io/", ""))
                .containsExactly("a", "b");
    }
}
