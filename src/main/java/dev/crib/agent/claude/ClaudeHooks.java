package dev.crib.agent.claude;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.agent.HookCall;
import dev.crib.agent.HookEvent;
import dev.crib.agent.HookEvent.Outcome;
import dev.crib.agent.HookEvent.Start;
import dev.crib.agent.HookFormat;
import dev.crib.agent.HookReply;
import dev.crib.agent.SessionId;
import dev.crib.agent.Verdict;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.base.text.Shell;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Claude Code's hook payloads and replies. {@code own} is the environment of this copy of Crib. */
record ClaudeHooks(Environment own) implements HookFormat {
    private static final Set<String> VARIABLES =
            Set.of("CLAUDE_PROJECT_DIR", "CLAUDE_PID", "CLAUDE_CODE_SESSION_ATTENDED", "CLAUDE_ENV_FILE");

    @Override
    public Set<String> variables() {
        return VARIABLES;
    }

    @Override
    public HookCall parse(byte[] bytes, Environment hook) {
        Payload payload = Payload.parse(bytes);
        Path folder = hook.workingDirectory().resolve(Text.printable(payload.cwd()));
        String pid = hook.get("CLAUDE_PID");
        Optional<String> subagent = Optional.of(payload.agentId()).filter(not(String::isEmpty));
        long window = payload.contextWindow().path("context_window_size").asLong();
        return new HookCall(
                payload.hookEventName(),
                event(payload),
                SessionId.parse(payload.sessionId()),
                subagent,
                Path.of(Text.printable(payload.transcriptPath())),
                folder,
                hook.path("CLAUDE_PROJECT_DIR").orElse(folder),
                pid.matches("\\d{1,18}") ? Long.parseLong(pid) : 0,
                !hook.get("CLAUDE_CODE_SESSION_ATTENDED").equals("0"),
                subagent.isPresent() ? 0 : Math.max(0, window));
    }

    private static HookEvent event(Payload payload) {
        return switch (payload.hookEventName()) {
            case "SessionStart" ->
                new HookEvent.SessionStarted(
                        switch (payload.source()) {
                            case "resume" -> Start.RESUMED;
                            case "compact" -> Start.COMPACTED;
                            default -> Start.EMPTY;
                        });
            case "UserPromptSubmit" -> new HookEvent.Prompted(TypedText.of(payload.prompt()));
            case "PreToolUse" -> new HookEvent.ActionProposed(payload.action());
            case "PostToolUse" -> payload.finished(Outcome.SUCCEEDED);
            case "PostToolUseFailure" -> payload.finished(payload.isInterrupt() ? Outcome.INTERRUPTED : Outcome.FAILED);
            case "SubagentStart" -> new HookEvent.SubagentStarted(payload.agentType());
            case "Stop", "Interrupt" -> new HookEvent.TurnEnded();
            case "PreCompact" -> new HookEvent.Compacting();
            case "SessionEnd" -> new HookEvent.SessionEnded();
            default -> new HookEvent.Unrecognised();
        };
    }

    @Override
    public String render(HookCall call, HookReply reply) {
        ObjectNode specific = Json.object().put("hookEventName", call.name());
        if (!reply.told().isEmpty()) specific.put("additionalContext", reply.told());
        Verdict verdict = reply.verdict();
        if (verdict.stops()) {
            specific.put("permissionDecision", Text.lower(verdict.level().name()));
            specific.put("permissionDecisionReason", verdict.reason());
        }
        ObjectNode output = Json.object();
        if (!reply.message().isEmpty()) output.put("systemMessage", reply.message());
        if (specific.size() > 1) output.set("hookSpecificOutput", specific);
        return output.isEmpty() ? "" : output + "\n";
    }

    @Override
    public void putOnPath(Environment hook) {
        hook.path("CLAUDE_ENV_FILE").ifPresent(file -> {
            String line = "export PATH=" + Shell.quote(Io.parent(own.program()).toString()) + ":\"$PATH\"";
            if (!Io.text(file).contains(line)) Disk.SCRATCH.appendLine(file, "\n" + line);
        });
    }

    @Override
    public StatusLine statusLine(String input) {
        ObjectNode status = Json.lenient(input);
        JsonNode used = status.path("context_window").path("used_percentage");
        return new StatusLine(
                SessionId.parse(Json.text(status, "session_id")),
                used.isNumber() ? OptionalInt.of(used.asInt()) : OptionalInt.empty());
    }
}
