package dev.crib.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.rig.Home;
import dev.crib.rig.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class McpTest extends Scenario {
    private static String call(int id, String tool, ObjectNode arguments) {
        return Json.object()
                .put("jsonrpc", "2.0")
                .put("id", id)
                .put("method", "tools/call")
                .set("params", Json.object().put("name", tool).set("arguments", arguments))
                .toString();
    }

    @Test
    void everyRequestIsAnsweredInOrderAndABadOneEndsNothing() {
        String id = save("Herons are grey");
        String input = String.join(
                "\n",
                "{\"jsonrpc\":\"2.0\",\"id\":\"d\",\"method\":\"server/discover\"}",
                "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{\"protocolVersion\":\"2025-11-25\",\"capabilities\":{},\"clientInfo\":{\"name\":\"t\",\"version\":\"1\"}}}",
                "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}",
                "not json",
                "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"tools/list\"}",
                call(3, "save", Json.object().put("text", "白鷺 are white").put("kind", "decision")),
                call(4, "search", Json.object().put("query", "白鷺")),
                call(5, "show", Json.object().put("id", id)),
                call(6, "handoff", Json.object().put("text", "Count the egrets")),
                call(7, "save", Json.object()));
        List<ObjectNode> replies = home.run(shop, Map.of(), input, "mcp")
                .succeeded()
                .out()
                .lines()
                .map(Json::lenient)
                .toList();
        assertThat(replies)
                .extracting(reply -> reply.path("id").asText())
                .containsExactly("d", "1", "null", "2", "3", "4", "5", "6", "7");
        assertThat(replies.get(0).path("error").path("code").asInt()).isEqualTo(-32601);
        assertThat(replies.get(3).findValuesAsText("name"))
                .containsExactlyInAnyOrder("search", "show", "save", "handoff", "reflect");
        assertThat(replies.get(5).toString()).contains("白鷺 are white");
        assertThat(replies.get(6).toString()).contains("Herons are grey");
        assertThat(replies.get(8).path("result").path("isError").asBoolean()).isTrue();
        assertThat(crib("handoff").out()).contains("Count the egrets");
    }

    @Test
    void installingRegistersItBesideOtherServersAndNeverCopiesTheFile() {
        String before =
                "{\n  \"mcpServers\": {\n    \"other\": {\n      \"env\": {\n        \"KEY\": \"narwhal\"\n      }\n    }\n  }\n}";
        Path state = Home.write(home.folder.resolve(".claude.json"), before);
        crib("install");
        assertThat(Io.tree(state)
                        .path("mcpServers")
                        .path("crib")
                        .path("command")
                        .asText())
                .isEqualTo(home.program());
        crib("uninstall");
        assertThat(Io.text(state)).isEqualTo(before);
        assertThat(home.filesHolding("narwhal")).isEmpty();
    }
}
