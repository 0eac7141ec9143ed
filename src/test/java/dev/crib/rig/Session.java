package dev.crib.rig;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.crib.agent.SessionId;
import dev.crib.agent.claude.ClaudeFiles;
import dev.crib.base.git.Checkout;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import dev.crib.memory.store.NoteId;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Plays Claude Code for one session: it writes the transcript and fires the hooks. */
public final class Session {
    public final String id;
    public final Path transcript;
    public final Map<String, String> variables = new HashMap<>();
    private final Home home;
    private final Path folder;
    private Instant pinnedTime;

    Session(Home home, Path folder, String id) {
        this.home = home;
        this.folder = folder;
        this.id = id;
        this.transcript = new ClaudeFiles(new Environment(home.variables, folder, Clock.systemUTC()))
                .memoryOf(folder)
                .resolveSibling(id + ".jsonl");
        variables.putAll(Map.of(
                "CLAUDE_PROJECT_DIR",
                folder.toString(),
                "CLAUDE_CODE_SESSION_ID",
                id,
                "CLAUDE_CODE_SESSION_ATTENDED",
                "1",
                "CLAUDE_PID",
                String.valueOf(ProcessHandle.current().pid())));
    }

    /** Dates the records that follow. */
    public Session at(Instant time) {
        pinnedTime = time;
        return this;
    }

    public String start() {
        return start("startup");
    }

    public String start(String source) {
        return hook("SessionStart", Json.object().put("source", source)).context();
    }

    public String prompt(String text) {
        String context =
                hook("UserPromptSubmit", Json.object().put("prompt", text)).context();
        typed(text);
        return context;
    }

    public Session turn(String prompt, String reply) {
        prompt(prompt);
        return said(reply).stop();
    }

    public Session stop() {
        assertThat(hook("Stop", Json.object()).out()).isEmpty();
        return this;
    }

    public Session end() {
        assertThat(hook("SessionEnd", Json.object().put("reason", "other")).out())
                .isEmpty();
        return this;
    }

    public Run beforeCommand(String command) {
        return hook("PreToolUse", tool("Bash", Json.object().put("command", command)));
    }

    public static ObjectNode tool(String name, ObjectNode input) {
        return Json.object().put("tool_name", name).set("tool_input", input);
    }

    public String payload(String event, ObjectNode fields) {
        return Json.object()
                .put("session_id", id)
                .put("hook_event_name", event)
                .put("cwd", folder.toString())
                .put("transcript_path", transcript.toString())
                .setAll(fields)
                .toString();
    }

    public Run hook(String event, ObjectNode fields) {
        return home.run(home.folder, variables, payload(event, fields), "hook").succeeded();
    }

    /** As Claude runs it through Bash, which is not told the project's folder. */
    public Run crib(Path in, String... arguments) {
        return home.run(in, Map.of("CLAUDE_CODE_SESSION_ID", id, "CLAUDECODE", "1"), "", arguments)
                .succeeded();
    }

    public Run crib(String... arguments) {
        return crib(folder, arguments);
    }

    public Session typed(String text) {
        return write(user(TextNode.valueOf(text)));
    }

    public Session said(String text) {
        return write(assistant(Json.object().put("type", "text").put("text", text)));
    }

    public Session ran(String command, String output) {
        return called("Bash", Json.object().put("command", command), output, false);
    }

    public Session failed(String command, String output) {
        return called("Bash", Json.object().put("command", command), "Exit code 1\n" + output, true);
    }

    public Session edited(String file, String before, String after) {
        return called(
                "Edit",
                Json.object()
                        .put("file_path", folder.resolve(file).toString())
                        .put("old_string", before)
                        .put("new_string", after),
                "Updated.",
                false);
    }

    public Session called(String tool, ObjectNode input, String output, boolean error) {
        String call = UUID.randomUUID().toString();
        write(assistant(Json.object()
                .put("type", "tool_use")
                .put("id", call)
                .put("name", tool)
                .set("input", input)));
        return write(user(Json.arrayOf(Stream.of(Json.object()
                .put("type", "tool_result")
                .put("tool_use_id", call)
                .put("content", output)
                .put("is_error", error)))));
    }

    public Session refused(String command, String feedback) {
        return called(
                "Bash",
                Json.object().put("command", command),
                "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"
                        + feedback,
                true);
    }

    public ObjectNode user(JsonNode content) {
        return record("user").set("message", Json.object().put("role", "user").set("content", content));
    }

    public ObjectNode assistant(ObjectNode block) {
        return record("assistant")
                .set(
                        "message",
                        Json.object()
                                .put("id", UUID.randomUUID().toString())
                                .put("role", "assistant")
                                .set("content", Json.arrayOf(Stream.of(block))));
    }

    public ObjectNode record(String type) {
        if (pinnedTime != null) pinnedTime = pinnedTime.plusSeconds(1);
        return Json.object()
                .put("type", type)
                .put("uuid", UUID.randomUUID().toString())
                .put("timestamp", Dates.stamp(pinnedTime == null ? Instant.now() : pinnedTime))
                .put("sessionId", id)
                .put("cwd", folder.toString())
                .put("gitBranch", Checkout.at(folder).map(Checkout::branch).orElse(""))
                .put("entrypoint", "cli");
    }

    public Session write(JsonNode record) {
        return raw(record + "\n");
    }

    public Session raw(String text) {
        Disk.SCRATCH.appendAt(transcript, Io.size(transcript), text);
        return this;
    }

    /** The id of its record. */
    public String note() {
        return NoteId.of(new SessionId(id)).value();
    }

    public JsonNode shown() {
        return home.json("show", "--conversation", note());
    }

    public String conversation() {
        return shown().path("conversation").asText();
    }
}
