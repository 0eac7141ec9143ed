package dev.crib.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.rig.Home;
import dev.crib.rig.Run;
import dev.crib.rig.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** The {@code session} steps, which play Claude Code and print what its hooks answered. */
final class Claude {
    private final Home home;
    private final Placeholders placeholders;
    private final Map<String, Session> sessions = new HashMap<>();
    private Session session;

    Claude(Home home, Placeholders placeholders) {
        this.home = home;
        this.placeholders = placeholders;
    }

    String sessionId() {
        return session.id;
    }

    boolean hasStarted() {
        return session != null;
    }

    Run play(CommandLine line, Path folder) throws IOException {
        String answer =
                switch (line.word(1)) {
                    case "start" -> {
                        enter(line.word(2), folder);
                        yield hook("SessionStart", object().put("source", "startup"));
                    }
                    case "switch" -> {
                        enter(line.word(2), folder);
                        yield "";
                    }
                    case "days-ago" -> {
                        session.at(Instant.now().minus(Duration.ofDays(Long.parseLong(line.word(2)))));
                        yield "";
                    }
                    case "earlier" -> {
                        session.typed(line.word(2)).said(line.text(3));
                        yield "";
                    }
                    case "prompt" -> prompt(line.text(2));
                    case "reply" -> {
                        session.said(line.text(2));
                        yield hook("Stop", object());
                    }
                    case "will-run" -> hook("PreToolUse", bash(line.text(2)));
                    case "ran" -> ran(line.word(2), line.text(3));
                    case "failed" -> failed(line.word(2), line.text(3));
                    case "will-write" -> hook("PreToolUse", write(folder.resolve(line.word(2)), line.text(3)));
                    case "wrote" -> wrote(folder.resolve(line.word(2)), line.text(3));
                    case "read" -> hook("PostToolUse", Session.tool("Read", about(folder.resolve(line.word(2)))));
                    case "subagent" ->
                        hook(
                                "SubagentStart",
                                object().put("agent_id", line.word(2)).put("agent_type", line.word(2)));
                    case "compact" ->
                        hook("PreCompact", object()) + hook("SessionStart", object().put("source", "compact"));
                    case "end" -> hook("SessionEnd", object().put("reason", "other"));
                    default -> throw new IllegalArgumentException("No such step: session " + line.word(1));
                };
        return new Run(0, answer, "");
    }

    private void enter(String name, Path folder) {
        session = sessions.computeIfAbsent(name, _ -> home.session(folder));
        placeholders.bind(name, session.note());
        placeholders.bind(name + "-short", session.id.substring(0, 8));
        placeholders.bind(name + "-uuid", session.id);
    }

    private String prompt(String text) {
        String answer = hook("UserPromptSubmit", object().put("prompt", text));
        session.typed(text);
        return answer;
    }

    private String ran(String command, String output) {
        session.ran(command, output);
        return hook("PostToolUse", bash(command).set("tool_response", object().put("stdout", output)));
    }

    private String failed(String command, String output) {
        session.failed(command, output);
        return hook("PostToolUseFailure", bash(command).put("error", "Exit code 1\n" + output));
    }

    private String wrote(Path file, String text) throws IOException {
        String before = Files.exists(file) ? Files.readString(file) : "";
        Home.write(file, text + "\n");
        session.edited(file.toString(), before, text + "\n");
        return hook("PostToolUse", write(file, text));
    }

    /** What Claude is told is printed as it is; what the user is shown, and a guard's answer, are labelled. */
    private String hook(String event, ObjectNode fields) {
        Run run = session.hook(event, fields);
        home.settle();
        JsonNode answer = run.json();
        String reason =
                answer.at("/hookSpecificOutput/permissionDecisionReason").asText();
        return labelled("[to the user] ", answer.path("systemMessage").asText())
                + labelled("[" + run.decision() + "] ", reason)
                + labelled("", run.context())
                + labelled("[stderr] ", run.err());
    }

    private static String labelled(String label, String text) {
        return text.isEmpty() ? "" : label + text + "\n";
    }

    private static ObjectNode bash(String command) {
        return Session.tool("Bash", object().put("command", command));
    }

    private static ObjectNode write(Path file, String text) {
        return Session.tool("Write", about(file).put("content", text));
    }

    private static ObjectNode about(Path file) {
        return object().put("file_path", file.toString());
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
