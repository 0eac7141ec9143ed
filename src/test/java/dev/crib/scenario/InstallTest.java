package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstallTest extends Scenario {
    private static final String OTHER_TOOLS = """
            {
                "model": "opus", "ratio": 1.10,
                "permissions": {"allow": ["Bash(crib show:*)"], "deny": ["Read(.env)"]},
                "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "other-tool start"}]}]}
            }""";

    private Path settings() {
        return home.claude().resolve("settings.json");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"permissions\": {\"deny\": [\"x\"],}}",
                "{\"a\": 1} // note",
                "[]",
                "{\"a\": 1, \"a\": 2}",
                "{\"hooks\": []}",
                "{\"hooks\": {\"Stop\": {}}}"
            })
    void settingsThatCannotBeParsedAreNeverWritten(String broken) {
        Home.write(settings(), broken);
        Map<String, String> before = Home.snapshot(home.claude());
        assertThat(home.attempt("install").failure(1)).contains("settings.json", "nothing was changed");
        assertThat(Home.snapshot(home.claude())).isEqualTo(before);
    }

    @Test
    void otherToolsEntriesSurviveAndTwiceEqualsOnce() {
        Home.write(settings(), OTHER_TOOLS);
        crib("install");
        Map<String, String> once = outsideState();
        crib("install");
        assertThat(outsideState()).isEqualTo(once);
        assertThat(Io.text(settings()))
                .contains("other-tool start", "Read(.env)", "1.10", "Bash(crib save:*)")
                .doesNotContain("Bash(crib:*)", "crib pause");
        assertThat(Home.snapshot(home.store().resolve("local/backups"))).containsValue(OTHER_TOOLS);
    }

    @Test
    void uninstallLeavesTheHomeAsItWasApartFromTheMemory() {
        Home.write(settings(), OTHER_TOOLS);
        Map<String, String> before = Home.snapshot(home.folder);
        crib("install");
        String id = save("Prices are in cents");
        home.started(shop);
        crib("uninstall");
        Map<String, String> after = Home.snapshot(home.folder);
        after.keySet().removeIf(file -> file.startsWith(".claude/crib/"));
        assertThat(after).isEqualTo(before);
        assertThat(Io.names(home.claude())).containsExactlyInAnyOrder("crib", "settings.json");
        assertThat(home.json("service").path("running").asBoolean()).isFalse();
        assertThat(found("cents")).containsExactly(id);
    }

    @Test
    void uninstallKeepsWhatChangedSinceInstalling() {
        crib("install");
        Home.write(settings(), Io.tree(settings()).put("theme", "dark").toString());
        Path command = Home.write(home.claude().resolve("commands/save.md"), "My own wording");
        assertThat(crib("uninstall").out()).contains("Kept " + command);
        assertThat(Io.tree(settings())).isEqualTo(Json.object().put("theme", "dark"));
        assertThat(command).hasContent("My own wording");
    }

    @Test
    void aLinkedSettingsFileStaysALinkWithItsMode() throws IOException {
        Path dotfile = Home.write(home.folder.resolve("dotfiles/claude.json"), "\uFEFF{\r\n}\r\n");
        Files.setPosixFilePermissions(dotfile, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(settings(), Path.of("../dotfiles/claude.json"));
        crib("install");
        assertThat(settings()).isSymbolicLink();
        assertThat(dotfile).content().contains("SessionStart");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(dotfile)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void aUsersCommandIsNeverOverwritten() {
        Path own = Home.write(home.claude().resolve("commands/todo.md"), "Mine");
        assertThat(crib("install").out()).contains("Kept your own " + own);
        crib("uninstall");
        assertThat(own).hasContent("Mine");
    }

    @Test
    void hooksNeedNoShellSoAnyHomeWorks() {
        moveInto("Sam O'Neil 測試");
        crib("install");
        assertThat(Io.tree(settings()).path("hooks").findParents("command"))
                .isNotEmpty()
                .allSatisfy(hook -> {
                    assertThat(hook.path("command").asText()).isEqualTo(home.program());
                    assertThat(Json.strings(hook.path("args"))).containsExactly("hook");
                    assertThat(hook.path("timeout").asInt()).isBetween(2, 30);
                });
        home.converse(
                shop, "Please rename the basket to cart everywhere", "Renamed the basket to cart in every module.");
        assertThat(home.session(shop).start()).contains("Renamed the basket");
    }

    @Test
    void aDryRunChangesNothing() {
        Home.write(settings(), OTHER_TOOLS);
        Map<String, String> before = Home.snapshot(home.folder);
        assertThat(crib("install", "--dry-run").out()).contains("would write " + settings());
        assertThat(Home.snapshot(home.folder)).isEqualTo(before);
        crib("install");
        Map<String, String> installed = outsideState();
        assertThat(crib("uninstall", "--dry-run").out()).contains("would delete");
        assertThat(outsideState()).isEqualTo(installed);
    }

    @Test
    void installingEndsWithWhatItFound() {
        home.session(shop).typed("Why does checkout time out under load?").said("The pool held two connections.");
        assertThat(crib("install").out()).contains("1 conversation in 1 project", "Why does checkout time out");
    }

    @Test
    void noCommandPutsItsArgumentsInAShell() {
        crib("install");
        assertThat(Home.snapshot(home.claude().resolve("commands")))
                .containsKeys("save.md", "reload.md", "todo.md", "handoff.md", "memory-search.md")
                .allSatisfy((_, text) -> assertThat(text)
                        .doesNotContain("!`", "```!")
                        .doesNotContainPattern("(?m)^crib .*\\$ARGUMENTS"));
    }

    private Map<String, String> outsideState() {
        Map<String, String> files = Home.snapshot(home.folder);
        files.keySet().removeIf(file -> file.startsWith(".claude/crib/state/"));
        return files;
    }
}
