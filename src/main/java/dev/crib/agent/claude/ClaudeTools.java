package dev.crib.agent.claude;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.agent.Action;
import dev.crib.base.text.Json;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Claude Code's tools, as actions. */
final class ClaudeTools {
    private static final Pattern CREATED_TASK = Pattern.compile("#(\\w+)");
    private static final Pattern ANSWER = Pattern.compile("\"([^\"]{1,500})\"=\"([^\"]{1,2000})\"");

    private ClaudeTools() {}

    /** {@code output} is "" before the call has run. */
    static Action action(String tool, JsonNode input, String output) {
        return switch (tool) {
            case "Bash" -> new Action.Ran(Json.text(input, "command"));
            case "Read" -> new Action.Opened(Json.text(input, "file_path"));
            case "Write", "Edit", "MultiEdit" -> edited(Json.text(input, "file_path"), input);
            case "NotebookEdit" -> edited(Json.text(input, "notebook_path"), input);
            case "ExitPlanMode" -> new Action.Planned(Json.text(input, "plan"));
            case "AskUserQuestion" ->
                new Action.Asked(ANSWER.matcher(output)
                        .results()
                        .map(answer -> new Action.Answer(answer.group(1), answer.group(2)))
                        .toList());
            case "TodoWrite" ->
                new Action.ListedTasks(input.path("todos")
                        .valueStream()
                        .map(todo -> new Action.Task("", Json.text(todo, "status"), Json.text(todo, "content")))
                        .toList());
            case "TaskCreate" ->
                CREATED_TASK
                        .matcher(output)
                        .results()
                        .findFirst()
                        .map(id -> task(id.group(1), input))
                        .orElseGet(Action.Other::new);
            case "TaskUpdate" -> task(Json.text(input, "taskId"), input);
            default -> new Action.Other();
        };
    }

    private static Action edited(String file, JsonNode input) {
        Stream<JsonNode> parts = input.path("edits").isEmpty()
                ? Stream.of(input)
                : input.path("edits").valueStream();
        return file.isEmpty()
                ? new Action.Other()
                : new Action.Edited(parts.map(part -> new Action.Edit(
                                file,
                                Optional.ofNullable(part.get("old_string")).map(JsonNode::asText),
                                Json.text(part, "new_string")
                                        + Json.text(part, "content")
                                        + Json.text(part, "new_source")))
                        .toList());
    }

    private static Action task(String id, JsonNode input) {
        return new Action.ChangedTask(
                new Action.Task(id, input.path("status").asText("pending"), Json.text(input, "subject")));
    }
}
