package dev.crib.scenario;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.Run;
import dev.crib.rig.Scenario;
import dev.crib.rig.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HookSafetyTest extends Scenario {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "not json",
                "[]",
                "null",
                "{}",
                "{\"hook_event_name\":\"FromTheFuture\",\"session_id\":\"s\"}",
                "{\"hook_event_name\":\"Stop\",\"session_id\":\"../../x\"}",
                "{\"hook_event_name\":\"Stop\",\"session_id\":\"s\"}",
                "{\"hook_event_name\":\"PreToolUse\",\"session_id\":\"s\",\"cwd\":\"\\u0000\",\"tool_input\":7}"
            })
    void anyInputEndsQuietlyWithExitZero(String input) {
        home.expectFault("The hook's input is not a JSON object");
        assertThat(home.run(shop, Map.of(), input, "hook")).isEqualTo(new Run(0, "", ""));
    }

    @Test
    void aStoreThatCannotBeWrittenBlocksNothingAndTheGuardStillHolds() {
        Home.write(home.store(), "a file where the store should be");
        Session session = home.session(shop);
        assertThat(session.hook("SessionStart", Json.object())
                        .json()
                        .path("systemMessage")
                        .asText())
                .startsWith("Crib is not recording")
                .hasLineCount(1);
        assertThat(session.prompt("hello")).isEmpty();
        assertThat(session.beforeCommand("crib pause").decision()).isEqualTo("ask");
        session.stop().end();
    }

    @Test
    void everythingWorksWithTheServiceOff() {
        crib("config", "set", "service", "off");
        Session reader = home.started(shop);
        home.converse(shop, "Make the checkout retry on timeouts", "Checkout now retries three times.");
        Home.write(home.store().resolve("memory/global/hand.md"), "Edited by hand");
        assertThat(reader.prompt("hello")).contains("Edited by hand");
        assertThat(home.session(shop).start()).contains("Checkout now retries");
        assertThat(home.json("service").path("running").asBoolean()).isFalse();
    }

    @Test
    void claudeIsNeverLaunched() {
        Path ran = home.folder.resolve("ran");
        Path stub = Home.write(home.folder.resolve("bin/claude"), "#!/bin/sh\n: > '" + ran + "'\n");
        assertThat(stub.toFile().setExecutable(true)).isTrue();
        home.variables.put("PATH", stub.getParent() + ":/usr/bin:/bin");
        crib("install");
        assertThat(home.converse(shop, "Summarise the design for me", "It has three parts.")
                        .conversation())
                .contains("three parts");
        assertThat(ran).doesNotExist();
    }

    @Test
    void theBashToolFindsCrib() {
        Session session = home.session(shop);
        Path file = home.folder.resolve("session-env.sh");
        session.variables.put("CLAUDE_ENV_FILE", file.toString());
        session.start();
        session.start("compact");
        assertThat(Io.text(file)).containsOnlyOnce("export");
        assertThat(home.execute(shop, Map.of(), "", List.of("sh", "-c", ". \"$0\"; command -v crib", file.toString()))
                        .out()
                        .strip())
                .isEqualTo(home.program());
    }

    @Test
    void aCorruptIndexOrStateFileIsRebuilt() {
        String id = save("Herons are grey");
        Session window = home.started(shop);
        crib("service", "stop");
        Stream.of("state", "local/windows", "local/checkouts")
                .flatMap(folder -> Io.files(home.store().resolve(folder)).stream())
                .forEach(file -> Home.write(file, "garbage"));
        assertThat(found("herons")).containsExactly(id);
        assertThat(window.turn("Is anything lost after that?", "Nothing is lost.")
                        .conversation())
                .contains("Nothing is lost");
    }

    @Test
    void damageThatStillReadsIsFoundWhenASessionStarts() throws IOException {
        crib("config", "set", "service", "off");
        save("Herons are grey");
        for (Path file : Io.list(home.store().resolve("state/index-3")))
            Files.writeString(
                    file,
                    Files.readString(file, ISO_8859_1).replace("\"Herons are grey\"", "\"Herons are pink\""),
                    ISO_8859_1);
        assertThat(crib("list").out()).contains("are pink");
        assertThat(home.session(shop).start()).contains("Herons are grey");
    }
}
