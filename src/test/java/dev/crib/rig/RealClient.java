package dev.crib.rig;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.crib.base.system.Disk;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Drives the real Claude Code client against a scripted model, in a network of its own, and shows what the model saw.
 */
public final class RealClient {
    private static final Path HARNESS = Path.of("src/test/harness").toAbsolutePath();

    /** Where the scripted model listens. */
    public static final String MODEL = "http://127.0.0.1:8484";

    /** One run of the client. */
    public record Talk(JsonNode report) {
        /** The text of the messages in a request that offered tools; negative indexes count from the end. */
        public String saw(int index) {
            List<JsonNode> requests = requests();
            return text(
                    requests.get(index < 0 ? requests.size() + index : index).path("messages"));
        }

        /** Those that offered tools. */
        public List<JsonNode> requests() {
            return report.path("requests")
                    .valueStream()
                    .filter(request -> !request.path("tools").isEmpty())
                    .toList();
        }

        public List<JsonNode> denials() {
            return report.path("events")
                    .valueStream()
                    .flatMap(event -> event.path("permission_denials").valueStream())
                    .toList();
        }

        private static String text(JsonNode node) {
            return node.isValueNode()
                    ? node.asText()
                    : node.valueStream().map(Talk::text).collect(joining("\n"));
        }
    }

    private final Home home;
    private final Path installed;
    private final Path client;
    private boolean interactive;

    /** Installs a copy of the program, as the client's unprivileged user. */
    public RealClient(Home home) {
        this.home = home;
        this.installed = home.folder.resolve(".local/share/crib");
        this.client = home.root.resolve("claude");
        Disk.createFolder(installed.getParent());
        home.root.toFile().setExecutable(true, false);
        home.execute(
                        home.root,
                        Map.of(),
                        "",
                        List.of(
                                "cp",
                                "-R",
                                Path.of(Home.BINARY).getParent().getParent().toString(),
                                installed.toString()))
                .succeeded();
        // A copy, because that user may not be able to reach the checkout.
        home.execute(
                        home.root,
                        Map.of(),
                        "",
                        List.of(
                                "cp",
                                "-L",
                                HARNESS.resolve("node_modules/.bin/claude").toString(),
                                client.toString()))
                .succeeded();
    }

    /**
     * The next talk is typed into the client's own screen, as a person would.
     */
    public RealClient interactively() {
        interactive = true;
        return this;
    }

    /** Runs the client with these arguments and no conversation. */
    public String claude(String... arguments) {
        return harness(
                        client,
                        Stream.concat(Stream.of("--"), Stream.of(arguments)).toList())
                .path("stdout")
                .asText();
    }

    public Path program() {
        return client;
    }

    public Path installed() {
        return installed;
    }

    public RealClient install(String... options) {
        crib(Stream.concat(Stream.of("install"), Stream.of(options)).toArray(String[]::new));
        return this;
    }

    /** Runs the installed program as the client's user, so that both can read what it writes. */
    public String crib(String... arguments) {
        return harness(
                        installed.resolve("bin/crib"),
                        Stream.concat(Stream.of("--"), Stream.of(arguments)).toList())
                .path("stdout")
                .asText();
    }

    public static ObjectNode bash(String command) {
        return tool("Bash", Json.object().put("command", command));
    }

    public static ObjectNode tool(String name, ObjectNode input) {
        return Json.object().put("tool", name).set("input", input);
    }

    /** Each reply is the text that ends a turn, or a tool call. */
    public Talk talk(List<String> prompts, List<Object> replies, String... clientArguments) {
        Path script = Home.write(
                home.root.resolve("replies.json"),
                Json.arrayOf(replies.stream()
                                .map(reply -> reply instanceof JsonNode call ? call : TextNode.valueOf((String) reply)))
                        .toString());
        var arguments = new ArrayList<>(List.of("--replies", script.toString()));
        prompts.forEach(prompt -> arguments.addAll(List.of("--prompt", prompt)));
        if (interactive) arguments.add("--interactive");
        arguments.add("--");
        // The client's own default there asks a server whether each command is safe.
        if (interactive) arguments.addAll(List.of("--permission-mode", "default"));
        interactive = false;
        arguments.addAll(List.of(clientArguments));
        JsonNode report = harness(client, arguments);
        // Kept for whoever has to find out why a test failed.
        Home.write(Path.of("target/last-client-run.json").toAbsolutePath(), report.toString());
        assertThat(report.path("unusedReplies"))
                .as("replies that the client never asked for")
                .isEmpty();
        return new Talk(report);
    }

    private JsonNode harness(Path program, List<String> arguments) {
        var command = new ArrayList<>(List.of(
                "node",
                HARNESS.resolve("run.mjs").toString(),
                "--claude",
                program.toString(),
                "--home",
                home.folder.toString(),
                "--project",
                home.project().toString(),
                "--timeout",
                "120"));

        command.addAll(arguments);
        command.addFirst("/usr/bin/env");
        return home.execute(home.root, Map.of("PATH", System.getenv("PATH")), "", command)
                .json();
    }
}
