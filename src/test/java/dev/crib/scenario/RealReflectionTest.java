package dev.crib.scenario;

import static dev.crib.rig.RealClient.bash;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.OnBinary;
import dev.crib.rig.RealClient;
import dev.crib.rig.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnBinary
@Tag("tools")
@EnabledOnOs(OS.LINUX)
class RealReflectionTest extends Scenario {
    private static final String SAID = "Open pull requests as drafts in this project";
    private static final String IN_THE_PACK = "\\[(\\w{8})\\] User: Open pull";
    private static final String RULE = "Pull requests start as drafts.";
    private static final String ANSWER =
            "{\"notes\": [{\"kind\": \"rule\", \"text\": \"" + RULE + "\", \"records\": [\"$1\"]}], \"sessions\": []}";

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theSlashCommandLearnsInAContextOfItsOwnOnASmallModel(boolean asPlugin) {
        var client = new RealClient(home);
        if (asPlugin) {
            client.claude("plugin", "marketplace", "add", client.installed().toString());
            client.claude("plugin", "install", "crib@crib");
        } else client.install();
        String tool = asPlugin ? "mcp__plugin_crib_crib__reflect" : "mcp__crib__reflect";
        client.talk(List.of(SAID), List.of("Understood."));
        RealClient.Talk talk = client.talk(
                List.of(asPlugin ? "/crib:reflect" : "/reflect", "Thanks"),
                List.of(
                        RealClient.tool(tool, Json.object()),
                        RealClient.tool(tool, Json.lenient(ANSWER)).put("when", IN_THE_PACK),
                        "Learned one rule.",
                        "You are welcome."));
        assertThat(talk.denials()).isEmpty();
        assertThat(talk.requests().stream()
                        .map(request -> request.path("model").asText().contains("haiku")))
                .containsExactly(true, true, true, false);
        assertThat(talk.saw(-1)).contains("Learned one rule.").doesNotContain("the end of the evidence");
        assertThat(client.talk(List.of("Hello"), List.of("Hello.")).saw(0)).containsOnlyOnce(RULE);
    }

    @Test
    void theServiceLearnsThroughThePersonsOwnClient() throws IOException {
        RealClient client = new RealClient(home).install();
        Disk.createFolder(home.folder.resolve(".local/bin"));
        Files.createSymbolicLink(home.folder.resolve(".local/bin/claude"), client.program());
        // The service has none of a session's variables, so this stands in for a login.
        Path settings = home.claude().resolve("settings.json");
        ObjectNode loggedIn = Io.tree(settings);
        loggedIn.putObject("env").put("ANTHROPIC_BASE_URL", RealClient.MODEL).put("ANTHROPIC_API_KEY", "dummy");
        Home.write(settings, loggedIn.toString());
        Home.write(home.claude().resolve("CLAUDE.md"), "Herons are grey.\n");
        client.crib("config", "set", "reflect.auto", "on");
        client.crib("service", "stop");
        RealClient.Talk talk = client.talk(
                List.of(SAID, "/clear", "Wait a moment"),
                List.of(
                        "Understood.",
                        RealClient.tool("StructuredOutput", Json.lenient(ANSWER))
                                .put("when", IN_THE_PACK),
                        bash("until crib status | grep -q '1 note from'; do sleep 0.2; done"),
                        "Done."),
                "--allowedTools",
                "Bash");
        JsonNode call = talk.requests().stream()
                .filter(request -> request.toString().contains("the end of the evidence"))
                .findFirst()
                .orElseThrow();
        assertThat(call.path("model").asText()).contains("haiku");
        assertThat(call.path("tools")
                        .valueStream()
                        .map(tool -> tool.path("name").asText()))
                .isSubsetOf("StructuredOutput", "DeferredToolPlaceholder");
        assertThat(call.toString()).doesNotContain("Herons", "Crib's memory of");
        client.crib("config", "set", "reflect.auto", "off");
        assertThat(client.talk(List.of("Hello"), List.of("Hello.")).saw(0)).containsOnlyOnce(RULE);
        assertThat(Json.lenient(client.crib("status", "--json"))
                        .path("sessions")
                        .asInt())
                .isEqualTo(3);
    }
}
