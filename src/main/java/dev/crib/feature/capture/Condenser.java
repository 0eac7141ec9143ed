package dev.crib.feature.capture;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.agent.Step;
import dev.crib.agent.claude.ToolCall;
import dev.crib.agent.claude.TypedText;
import dev.crib.base.text.Json;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Conversation.Entry;
import dev.crib.memory.store.EntryType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reduces steps to what is worth keeping: prompts, prose, commands, edited files and excerpts of errors. */
final class Condenser {
    private static final int PROSE = 8000;
    private static final int COMMAND = 400;
    private static final int ERROR = 600;
    private static final Pattern COMMIT = Pattern.compile("(?m)^\\[[^\\]\\n]{1,200} ([0-9a-f]{7,40})] (.+)$");
    private static final Pattern CREATED_TASK = Pattern.compile("#(\\w+)");
    private static final Pattern ANSWER = Pattern.compile("\"([^\"]{1,500})\"=\"([^\"]{1,2000})\"");

    private final Path root;
    private final List<Entry> entries = new ArrayList<>();
    private final Set<List<Object>> edits = new HashSet<>();

    /** Files below {@code root} are named relative to it. */
    Condenser(Path root) {
        this.root = root;
    }

    List<Entry> entries() {
        return entries;
    }

    /** {@code failed} says whether a command's output shows a failure, whatever its exit code. */
    void accept(Step step, boolean failed) {
        switch (step) {
            case Step.Prompt prompt -> add(step, EntryType.USER, prompt.text(), PROSE);
            case Step.Reply reply -> add(step, EntryType.CLAUDE, reply.text(), PROSE);
            case Step.ToolRun run -> addRun(run, failed);
            case Step.Denial denial -> {
                if (denial.byPerson()) add(step, EntryType.INTERRUPTED, describe(denial.call()), COMMAND);
                if (!denial.feedback().isEmpty()) add(step, EntryType.FEEDBACK, denial.feedback(), PROSE);
            }
            case Step.Interruption _ -> {
                if (entries.isEmpty() || entries.getLast().type() != EntryType.INTERRUPTED)
                    add(step, EntryType.INTERRUPTED, "", 0);
            }
            case Step.Compaction _ -> add(step, EntryType.COMPACTED, "", 0);
            case Step.Title title -> add(step, EntryType.TITLED, title.text(), 200);
        }
    }

    private void addRun(Step.ToolRun run, boolean failed) {
        ToolCall call = run.call();
        // Crib's own commands and their output are in the store already.
        if (call.runsCrib()) return;
        if (!call.command().isEmpty()) addCommand(run, failed);
        if (run.failed()) return;
        if (!call.editedFile().isEmpty()) {
            String file = relative(call.editedFile());
            boolean repeated = !entries.isEmpty()
                    && entries.getLast().type() == EntryType.EDITED
                    && entries.getLast().text().equals(file);
            if (!repeated) add(run, EntryType.EDITED, file, COMMAND);
            int before = Json.text(call.input(), "old_string").hashCode();
            int after = Json.text(call.input(), "new_string").hashCode();
            if (before != after && edits.contains(List.of(file, after, before)))
                add(run, EntryType.REVERTED, file, COMMAND);
            edits.add(List.of(file, before, after));
        }
        JsonNode input = call.input();
        switch (call.name()) {
            case "ExitPlanMode" -> add(run, EntryType.PLAN, Json.text(input, "plan"), PROSE);
            case "AskUserQuestion" ->
                ANSWER.matcher(run.output())
                        .results()
                        .forEach(
                                answer -> add(run, EntryType.ANSWER, answer.group(1) + " → " + answer.group(2), PROSE));
            case "TodoWrite" ->
                add(
                        run,
                        EntryType.TASKS,
                        input.path("todos")
                                .valueStream()
                                .map(todo -> Json.text(todo, "status") + " " + Text.oneLine(Json.text(todo, "content")))
                                .collect(joining("\n")),
                        PROSE);
            case "TaskCreate" ->
                CREATED_TASK
                        .matcher(run.output())
                        .results()
                        .limit(1)
                        .forEach(id -> add(
                                run, EntryType.TASK, id.group(1) + " pending " + Json.text(input, "subject"), COMMAND));
            case "TaskUpdate" ->
                add(
                        run,
                        EntryType.TASK,
                        Json.text(input, "taskId") + " " + input.path("status").asText("pending") + " "
                                + Json.text(input, "subject"),
                        COMMAND);
            default -> {}
        }
    }

    private void addCommand(Step.ToolRun run, boolean failed) {
        String command = Text.line(Redactor.redact(run.call().command()), COMMAND);
        if (failed)
            add(
                    run,
                    EntryType.FAILED,
                    command + "\n" + TypedText.withoutMachineSpans(run.output()),
                    command.length() + ERROR);
        else add(run, EntryType.RAN, command, COMMAND);
        if (run.call().command().contains("git")) {
            COMMIT.matcher(run.output())
                    .results()
                    .forEach(commit -> add(run, EntryType.COMMITTED, commit.group(1) + " " + commit.group(2), COMMAND));
        }
    }

    private String describe(ToolCall call) {
        return (call.name() + " " + call.command() + relative(call.editedFile())).strip();
    }

    private String relative(String file) {
        return file.startsWith(root + "/") ? file.substring(root.toString().length() + 1) : file;
    }

    private void add(Step step, EntryType type, String text, int limit) {
        entries.add(new Entry(
                type,
                step.stamp().time(),
                step.stamp().record(),
                Text.clip(Redactor.redact(Text.printable(text)).strip(), limit)));
    }
}
