package dev.crib.agent.claude;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.agent.Model;
import dev.crib.base.system.Environment;
import dev.crib.base.text.Json;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Claude Code, run headless on Haiku. */
record ClaudeModel(Environment environment) implements Model {
    private static final String MOST_DOLLARS_A_CALL = "0.50";
    private static final String ROLE = "You keep a developer's memory. Follow the instructions that open the message.";
    private static final Pattern OF_A_SESSION = Pattern.compile(
            "CLAUDECODE|CLAUDE_(?:PID|PROJECT_DIR|ENV_FILE|CODE_(?:SESSION_\\w+|MESSAGING_\\w+|ENTRYPOINT))");

    /** {@code --bare} would do as much as {@code --safe-mode}, but ignores the login. */
    @Override
    public List<String> command(String schema) {
        return List.of(
                "claude",
                "-p",
                "--safe-mode",
                "--tools",
                "",
                "--no-session-persistence",
                "--model",
                "haiku",
                "--system-prompt",
                ROLE,
                "--json-schema",
                schema,
                "--output-format",
                "json",
                "--max-budget-usd",
                MOST_DOLLARS_A_CALL);
    }

    /** A service that starts at login has a short PATH, so the client's usual folders are added. */
    @Override
    public Map<String, String> variables(Map<String, String> given) {
        var variables = new HashMap<>(given);
        variables.keySet().removeIf(OF_A_SESSION.asMatchPredicate());
        String path = String.join(
                File.pathSeparator,
                given.getOrDefault("PATH", "/usr/bin:/bin"),
                environment.home().resolve(".local/bin").toString(),
                new ClaudeFiles(environment).file("local").toString());
        variables.put("PATH", path);
        return variables;
    }

    /** With its setting {@code verbose}, the client prints a list that ends in the result. */
    @Override
    public Optional<Reply> read(String output) {
        return Json.read(output, JsonNode.class)
                .map(printed -> printed.isArray() ? printed.path(printed.size() - 1) : printed)
                .filter(result -> Json.is(result, "type", "result"))
                .map(ClaudeModel::reply);
    }

    private static Reply reply(JsonNode result) {
        String said = Json.text(result, "result");
        JsonNode answer = result.path("structured_output");
        String failure = Json.flag(result, "is_error") ? said.isEmpty() ? Json.text(result, "subtype") : said : "";
        return new Reply(
                answer.isObject() ? answer.toString() : said,
                tokens(result.path("usage")),
                result.path("total_cost_usd").asDouble(),
                failure);
    }

    static long tokens(JsonNode usage) {
        return usage.path("input_tokens").asLong()
                + usage.path("cache_creation_input_tokens").asLong()
                + usage.path("cache_read_input_tokens").asLong()
                + usage.path("output_tokens").asLong();
    }
}
