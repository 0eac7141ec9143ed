package dev.crib.agent.claude;

import static dev.crib.base.text.Json.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.agent.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Claude Code's tools, as actions. */
final class ClaudeTools {
    private static final Pattern CREATED_TASK = Pattern.compile("#(\\w+)");
    private static final Pattern ANSWER = Pattern.compile("\"([^\"]{1,500})\"=\"([^\"]{1,2000})\"");

    private ClaudeTools() {}

    /** {@code output} is "" before the call has run. */
    static Action action(String tool, JsonNode input, String output) {
        return switch (tool) {
            case "Bash" -> new Action.Ran(text(input, "command"));
            case "Read" -> new Action.Opened(text(input, "file_path"));
            case "Write", "Edit", "MultiEdit" -> edited(text(input, "file_path"), input);
            case "NotebookEdit" -> edited(text(input, "notebook_path"), input);
            case "ExitPlanMode" -> new Action.Planned(text(input, "plan"));
            case "AskUserQuestion" ->
                new Action.Asked(ANSWER.matcher(output)
                        .results()
                        .map(answer -> new Action.Answer(answer.group(1), answer.group(2)))
                        .toList());
            case "TodoWrite" ->
                new Action.ListedTasks(input.path("todos")
                        .valueStream()
                        .map(todo -> new Action.Task("", text(todo, "status"), text(todo, "content")))
                        .toList());
            case "TaskCreate" -> {
                Matcher id = CREATED_TASK.matcher(output);
                yield id.find() ? task(id.group(1), input) : new Action.Other();
            }
            case "TaskUpdate" -> task(text(input, "taskId"), input);
            default -> new Action.Other();
        };
    }

    private static Action edited(String file, JsonNode input) {
        if (file.isEmpty()) return new Action.Other();
        var edits = new ArrayList<Action.Edit>();
        for (JsonNode part : input.path("edits").isEmpty() ? List.of(input) : input.path("edits")) {
            Optional<String> before = part.optional("old_string").map(JsonNode::asText);
            String after = text(part, "new_string") + text(part, "content") + text(part, "new_source");
            edits.add(new Action.Edit(file, before, after));
        }
        return new Action.Edited(edits);
    }

    private static Action task(String id, JsonNode input) {
        return new Action.ChangedTask(
                new Action.Task(id, input.path("status").asText("pending"), text(input, "subject")));
    }
}
