package dev.crib.agent.claude;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.agent.Step;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The one reader of Claude Code's transcripts, old and current. */
public final class Transcript {
    private static final int CHECKED_BYTES = 256;
    private static final String REFUSAL = "The user doesn't want to";
    private static final String FEEDBACK = "the user said:";

    /** How far a transcript has been read. {@code check} tells whether it is still the same file up to there. */
    public record Position(long offset, String check) {
        public static final Position START = new Position(0, "");
    }

    private record PendingCall(ToolCall call, String message, long offset) {}

    private final Consumer<Step> consumer;
    private final Map<String, PendingCall> pending = new HashMap<>();
    private final List<Step> held = new ArrayList<>();
    private final Deque<Step.Prompt> queue = new ArrayDeque<>();
    private final Set<String> absorbed = new HashSet<>();
    private final Set<String> records = new HashSet<>();
    private final Map<String, String> titleByLeaf = new HashMap<>();
    private Step.Stamp stamp;
    private long settled;

    private Transcript(Consumer<Step> consumer, long from, Instant fallbackTime) {
        this.consumer = consumer;
        this.settled = from;
        this.stamp = new Step.Stamp("", fallbackTime, from, "", "", false);
    }

    /** Where to go on from: the position given, or the start if the file was truncated or replaced. */
    public static Position resume(Path file, Position position) {
        return position.offset() > 0 && at(file, position.offset()).equals(position) ? position : Position.START;
    }

    /** Reads on, and stops before calls that have no result yet, so that the next read sees them whole. */
    public static Position read(Path file, long from, Consumer<Step> consumer) {
        var reader = new Transcript(consumer, from, Io.modified(file));
        Io.run(() -> RecordReader.read(file, from, reader::accept));
        return at(file, reader.settled);
    }

    /** The folder that the session was started in. */
    public static Optional<Path> launchFolder(Path file) {
        var folder = new StringBuilder();
        Io.run(() -> RecordReader.read(
                file,
                0,
                (record, _, _) -> folder.append(Json.text(record, "cwd")).isEmpty()));
        return Optional.of(Path.of(Text.printable(folder.toString()))).filter(Path::isAbsolute);
    }

    private static Position at(Path file, long offset) {
        int length = (int) Math.min(offset, CHECKED_BYTES);
        return new Position(offset, Ids.hash(Io.slice(file, offset - length, length)));
    }

    private boolean accept(ObjectNode record, long start, long end) {
        if (!record.isEmpty() && !record.path("isSidechain").asBoolean()) {
            stamp = stampOf(record, start);
            switch (Json.text(record, "type")) {
                case "user" -> readUser(record);
                case "assistant" -> readAssistant(record);
                case "attachment" -> readAttachment(record.path("attachment"));
                case "queue-operation" -> readQueue(record);
                case "summary" -> titleByLeaf.put(Json.text(record, "leafUuid"), Json.text(record, "summary"));
                case "custom-title", "ai-title" ->
                    held.add(new Step.Title(stamp, Json.text(record, "customTitle") + Json.text(record, "aiTitle")));
                default -> {
                    if (Json.text(record, "subtype").equals("compact_boundary")) held.add(new Step.Compaction(stamp));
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

    /** Older clients also wrote other sessions' titles here; a title is this session's if it names one of its records. */
    private void releaseOwnTitles() {
        records.add(stamp.record());
        titleByLeaf
                .entrySet()
                .removeIf(
                        title -> records.contains(title.getKey()) && held.add(new Step.Title(stamp, title.getValue())));
    }

    private Step.Stamp stampOf(ObjectNode record, long offset) {
        Instant time = Dates.parse(Json.text(record, "timestamp")).orElse(stamp.time());
        String id = Json.text(record, "uuid");
        return new Step.Stamp(
                ClaudeFiles.isSessionId(id) ? id : Ids.hash(record.toString()),
                time,
                offset,
                record.path("cwd").asText(stamp.folder()),
                record.path("gitBranch").asText(stamp.branch()),
                record.has("entrypoint") ? Json.text(record, "entrypoint").startsWith("sdk") : stamp.headless());
    }

    private void readUser(ObjectNode record) {
        JsonNode content = record.path("message").path("content");
        boolean results = false;
        for (JsonNode block : content) {
            if (!Json.text(block, "type").equals("tool_result")) continue;
            results = true;
            PendingCall call = pending.remove(Json.text(block, "tool_use_id"));
            if (call != null) held.add(result(call, block, record));
        }
        if (results
                || record.path("isMeta").asBoolean()
                || record.path("isCompactSummary").asBoolean()) return;
        pending.clear();
        String text = textOf(content);
        if (text.startsWith("[Request interrupted")) held.add(new Step.Interruption(stamp));
        else if (isHuman(record) && !Json.text(record, "promptSource").equals("system")) addPrompt(TypedText.of(text));
    }

    private Step result(PendingCall call, JsonNode block, ObjectNode record) {
        String output = textOf(block.path("content"));
        boolean failed = block.path("is_error").asBoolean();
        boolean refused = failed && output.startsWith(REFUSAL);
        if (!refused && !record.has("toolDenialKind"))
            return new Step.ToolRun(stamp, call.call(), call.message(), call.offset(), failed, output);
        int said = refused ? output.indexOf(FEEDBACK) : -1;
        String feedback = said < 0
                ? ""
                : TypedText.of(output.substring(said + FEEDBACK.length()).split("\n\nNote: ", 2)[0]);
        return new Step.Denial(stamp, call.call(), refused, feedback);
    }

    private void readAssistant(ObjectNode record) {
        JsonNode message = record.path("message");
        if (record.path("isApiErrorMessage").asBoolean()
                || Json.text(message, "model").equals("<synthetic>")) return;
        String id = Json.text(message, "id");
        // A new message means that earlier calls are over, even if their results were lost.
        pending.values().removeIf(call -> !call.message().equals(id));
        String text =
                TypedText.withoutMachineSpans(textOf(message.path("content"))).strip();
        if (!text.isEmpty() && !text.equals("(no content)")) held.add(new Step.Reply(stamp, text));
        for (JsonNode block : message.path("content")) {
            if (Json.text(block, "type").equals("tool_use")) {
                pending.put(
                        Json.text(block, "id"),
                        new PendingCall(
                                new ToolCall(Json.text(block, "name"), block.path("input")), id, stamp.offset()));
            }
        }
    }

    private void readAttachment(JsonNode attachment) {
        boolean prompt = Json.text(attachment, "type").equals("queued_command")
                && attachment.path("commandMode").asText("prompt").equals("prompt");
        if (!prompt || !isHuman(attachment)) return;
        String text = TypedText.of(textOf(attachment.path("prompt")));
        if (!absorbed.remove(text)) addPrompt(text);
    }

    /** Older clients left no trace of a prompt typed during a turn, except its passage through the queue. */
    private void readQueue(ObjectNode record) {
        switch (Json.text(record, "operation")) {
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
                .filter(block -> Json.text(block, "type").equals("text"))
                .map(block -> Json.text(block, "text"))
                .collect(joining("\n"));
    }
}
