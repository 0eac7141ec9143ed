package dev.crib.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.Main;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.entry.cli.Terminal;
import dev.crib.rig.Home;
import dev.crib.rig.OnBinary;
import dev.crib.rig.Run;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class MannersTest extends Scenario {
    @Test
    void commandsFollowTheLocaleAndCostNoContext() {
        home.run(shop, Map.of("LANG", "zh_TW.UTF-8"), "", "install").succeeded();
        Path commands = home.claude().resolve("commands");
        assertThat(Home.snapshot(commands))
                .hasSize(40)
                .allSatisfy((_, text) -> assertThat(text).contains("disable-model-invocation: true"));
        assertThat(commands.resolve("全覽.md")).content().contains("| /交接 |", "繁體中文");
        crib("install");
        assertThat(Io.names(commands)).hasSize(40);
        crib("install", "--lang", "en");
        assertThat(Io.names(commands)).hasSize(20);
    }

    @Test
    void theStatusLineIsOptInAndNeverReplacesTheUsers() {
        Path settings = home.claude().resolve("settings.json");
        crib("install");
        assertThat(Io.tree(settings).has("statusLine")).isFalse();
        crib("install", "--statusline");
        assertThat(Io.tree(settings).path("statusLine").path("command").asText())
                .endsWith("statusline");
        crib("uninstall");
        Home.write(settings, "{\"statusLine\": {\"command\": \"mine\"}}");
        assertThat(crib("install", "--statusline").out()).contains("Kept your own status line");
        crib("todo", "add", "Handle refunds");
        assertThat(home.run(shop, Map.of(), "{\"context_window\": {\"used_percentage\": 42}}", "statusline")
                        .out())
                .isEqualTo("crib shop · 1 todo · context 42%\n");
    }

    @Test
    void helpIsGroupedAndCompletionIsValidBash() {
        assertThat(crib("--help").out())
                .containsSubsequence("Every day", "save", "Machines", "sync", "Examples")
                .doesNotContain("\u001B");
        Path script =
                Home.write(home.root.resolve("completion"), crib("completion").out());
        assertThat(home.execute(
                                shop,
                                Map.of(),
                                "",
                                List.of("bash", "-c", ". \"$0\" && complete -p crib", script.toString()))
                        .succeeded()
                        .out())
                .contains("crib");
    }

    @Test
    void onATerminalColumnsLineUpInAnyScriptAndNoColorIsRespected() {
        Stream.of("帳務", "tax").forEach(topic -> save("--topic", topic, "About " + topic));
        Function<Map<String, String>, String> print = extra -> {
            var environment = new Environment(new HashMap<>(home.variables), shop, Clock.systemUTC());
            environment.variables().putAll(extra);
            var out = new ByteArrayOutputStream();
            Main.run(
                    environment,
                    new Terminal(InputStream.nullInputStream(), out, out, true, environment),
                    "list",
                    "--topics");
            return out.toString(UTF_8);
        };
        assertThat(print.apply(Map.of("NO_COLOR", "1"))).isEqualTo("tax   1 note\n帳務  1 note\n");
        assertThat(print.apply(Map.of())).contains("\u001B[36m");
    }

    @Test
    @OnBinary
    void aClosedPipeIsQuiet() {
        IntStream.range(0, 400)
                .forEach(i -> Home.write(home.store().resolve("memory/global/n" + i + ".md"), "Note " + i));
        assertThat(home.execute(
                        shop,
                        Map.of(),
                        "",
                        List.of("bash", "-c", "set -o pipefail; \"$0\" list --json | head -1", Home.BINARY)))
                .isEqualTo(new Run(0, "{\n", ""));
    }

    @Test
    @OnBinary
    @EnabledOnOs(OS.LINUX)
    void theServiceCanStartAtLoginAndUninstallingEndsThat() {
        moveInto("Sam O'Neil 100%");
        Path calls = home.root.resolve("calls");
        Path unit = home.folder.resolve(".config/systemd/user/crib.service");
        Path systemctl =
                Home.write(home.root.resolve("bin/systemctl"), "#!/bin/sh\necho no user manager >&2; exit 1\n");
        assertThat(systemctl.toFile().setExecutable(true)).isTrue();
        home.variables.put("PATH", systemctl.getParent() + ":/usr/bin:/bin");
        assertThat(home.attempt("service", "enable").failure(1)).contains("no user manager");
        assertThat(unit).doesNotExist();
        Home.write(systemctl, "#!/bin/sh\necho \"$*\" >> " + calls + "\n");
        crib("service", "enable");
        assertThat(unit)
                .content()
                .contains("ExecStart=\"" + home.program() + "\" serve", "Sam O'Neil 100%%/.claude/crib\"");
        crib("uninstall");
        assertThat(unit).doesNotExist();
        assertThat(calls).content().contains("--user enable --now crib.service", "--user disable --now crib.service");
    }

    @Test
    @OnBinary
    void theReleaseInstallsWithNoJdkAndAgainOverARunningService() {
        Path dist = Path.of(Home.BINARY).getParent().getParent();
        home.execute(home.root, Map.of(), "", List.of("cp", "-R", dist.toString(), "unpacked"))
                .succeeded();
        List<String> install = List.of(home.root.resolve("unpacked/install.sh").toString());
        List<String> installed = List.of(home.folder.resolve(".local/bin/crib").toString(), "service", "start");
        home.execute(home.root, Map.of(), "", install).succeeded();
        home.execute(shop, Map.of(), "", installed).succeeded();
        Session session = home.started(shop).turn("Before the upgrade", "Noted");
        home.execute(home.root, Map.of(), "", install).succeeded();
        Disk.SCRATCH.delete(home.root.resolve("unpacked"));
        assertThat(session.turn("After the upgrade", "Noted again").conversation())
                .contains("Before the upgrade", "After the upgrade");
        crib("service", "stop");
        assertThat(home.execute(shop, Map.of(), "", installed).succeeded().out())
                .contains("running");
    }
}
