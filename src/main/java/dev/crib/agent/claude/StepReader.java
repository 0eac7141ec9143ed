package dev.crib.agent.claude;

import static dev.crib.base.text.Json.flag;
import static dev.crib.base.text.Json.is;
import static dev.crib.base.text.Json.text;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.agent.Action;
import dev.crib.agent.SessionId;
import dev.crib.agent.Step;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Turns a transcript's records, old and current, into steps. */
final class StepReader {
    private static final String REFUSAL = "The user doesn't want to";
    private static final String FEEDBACK = "the user said:";

    /** Older clients mark no denial: only these words show that a call was blocked or cancelled. */
    private static final Pattern NEVER_RAN =
            Pattern.compile("<tool_use_error>(?:Sibling|Cancelled|Blocked)|PreToolUse:\\w+ hook|Permission to use ");

    private record PendingCall(String tool, JsonNode input, String message, long offset) {}

    private final Consumer<Step> consumer;
    private final Map<String, PendingCall> pending = new HashMap<>();
    private final List<Step> held = new ArrayList<>();
    private final Deque<Step.Prompt> queue = new ArrayDeque<>();
    private final Set<String> absorbed = new HashSet<>();
    private final Set<String> records = new HashSet<>();
    private final Map<String, String> titleByLeaf = new HashMap<>();
    private Step.Stamp stamp;
    private long settled;

    private StepReader(Consumer<Step> consumer, long from, Instant fallbackTime) {
        this.consumer = consumer;
        this.settled = from;
        this.stamp = new Step.Stamp("", fallbackTime, from, "", "", false);
    }

    /** Returns the byte up to which every call has its result. */
    static long read(Path file, long from, Consumer<Step> consumer) {
        var reader = new StepReader(consumer, from, Io.modified(file));
        RecordReader.read(file, from, reader::accept);
        return reader.settled;
    }

    private boolean accept(ObjectNode record, long start, long end) {
        if (!record.isEmpty() && !flag(record, "isSidechain")) {
            stamp = stampOf(record, start);
            switch (text(record, "type")) {
                case "user" -> readUser(record);
                case "assistant" -> readAssistant(record);
                case "attachment" -> readAttachment(record.path("attachment"));
                case "queue-operation" -> readQueue(record);
                case "summary" -> titleByLeaf.put(text(record, "leafUuid"), text(record, "summary"));
                case "custom-title" -> held.add(new Step.Title(stamp, text(record, "customTitle"), true));
                case "ai-title" -> held.add(new Step.Title(stamp, text(record, "aiTitle"), false));
                default -> {
                    if (is(record, "subtype", "compact_boundary")) held.add(new Step.Compaction(stamp));
                }
            }
            releaseOwnTitles();
        }
        if (pending.isEmpty()) {
            held.forEach(consumer);
            held.clear();
            settled = end;
        }
        return true;
    }

    /**
     * Older clients also wrote other sessions' titles here; a title is this session's if it names one of its records.
     */
    private void releaseOwnTitles() {
        records.add(stamp.record());
        var titles = titleByLeaf.entrySet();
        titles.removeIf(
                title -> records.contains(title.getKey()) && held.add(new Step.Title(stamp, title.getValue(), false)));
    }

    private Step.Stamp stampOf(ObjectNode record, long offset) {
        Instant time = Dates.parse(text(record, "timestamp")).orElse(stamp.time());
        String id = text(record, "uuid");
        return new Step.Stamp(
                SessionId.parse(id).isPresent() ? id : Ids.hash(record.toString()),
                time,
                offset,
                record.path("cwd").asText(stamp.folder()),
                record.path("gitBranch").asText(stamp.branch()),
                record.has("entrypoint") ? text(record, "entrypoint").startsWith("sdk") : stamp.headless());
    }

    private void readUser(ObjectNode record) {
        JsonNode content = record.path("message").path("content");
        boolean results = false;
        for (JsonNode block : content) {
            if (!is(block, "type", "tool_result")) continue;
            results = true;
            PendingCall call = pending.remove(text(block, "tool_use_id"));
            if (call != null) held.add(result(call, block, record));
        }
        if (results || flag(record, "isMeta") || flag(record, "isCompactSummary")) return;
        pending.clear();
        String text = textOf(content);
        if (text.startsWith("[Request interrupted")) held.add(new Step.Interruption(stamp));
        else if (isHuman(record) && !is(record, "promptSource", "system")) addPrompt(TypedText.of(text));
    }

    private Step result(PendingCall call, JsonNode block, ObjectNode record) {
        String output = textOf(block.path("content"));
        boolean failed = flag(block, "is_error");
        boolean refused = failed && output.startsWith(REFUSAL);
        Action action = ClaudeTools.action(call.tool(), call.input(), output);
        if (!refused
                && !record.has("toolDenialKind")
                && !(failed && NEVER_RAN.matcher(output).lookingAt())) {
            String printed = action instanceof Action.Ran ? TypedText.withoutMachineSpans(output) : "";
            return new Step.ToolRun(stamp, action, call.message(), call.offset(), failed, printed);
        }
        int said = refused ? output.indexOf(FEEDBACK) : -1;
        String feedback = said < 0 ? "" : output.substring(said + FEEDBACK.length());
        return new Step.Denial(stamp, call.tool(), action, refused, TypedText.of(feedback.split("\n\nNote: ", 2)[0]));
    }

    private void readAssistant(ObjectNode record) {
        JsonNode message = record.path("message");
        if (flag(record, "isApiErrorMessage") || is(message, "model", "<synthetic>")) return;
        String id = text(message, "id");
        // A new message means that earlier calls are over, even if their results were lost.
        pending.values().removeIf(call -> !call.message().equals(id));
        String text =
                TypedText.withoutMachineSpans(textOf(message.path("content"))).strip();
        if (!text.isEmpty() && !text.equals("(no content)")) held.add(new Step.Reply(stamp, text));
        for (JsonNode block : message.path("content")) {
            if (!is(block, "type", "tool_use")) continue;
            var call = new PendingCall(text(block, "name"), block.path("input"), id, stamp.position());
            pending.put(text(block, "id"), call);
        }
    }

    private void readAttachment(JsonNode attachment) {
        boolean prompt = is(attachment, "type", "queued_command")
                && attachment.path("commandMode").asText("prompt").equals("prompt");
        if (!prompt || !isHuman(attachment)) return;
        String text = TypedText.of(textOf(attachment.path("prompt")));
        if (!absorbed.remove(text)) addPrompt(text);
    }

    /** Older clients left no trace of a prompt typed during a turn, except its passage through the queue. */
    private void readQueue(ObjectNode record) {
        switch (text(record, "operation")) {
            case "enqueue" -> queue.add(new Step.Prompt(stamp, TypedText.of(textOf(record.path("content")))));
            case "dequeue" -> queue.poll();
            case "remove" -> {
                Step.Prompt prompt = queue.poll();
                if (prompt == null || prompt.text().isEmpty() || record.has("reason")) return;
                absorbed.add(prompt.text());
                held.add(prompt);
            }
            default -> queue.clear();
        }
    }

    private void addPrompt(String text) {
        if (!text.isEmpty()) held.add(new Step.Prompt(stamp, text));
    }

    private static boolean isHuman(JsonNode record) {
        return record.path("origin").path("kind").asText("human").equals("human");
    }

    private static String textOf(JsonNode content) {
        if (content.isTextual()) return content.asText();
        return content.valueStream()
                .filter(block -> is(block, "type", "text"))
                .map(block -> text(block, "text"))
                .collect(joining("\n"));
    }
}
