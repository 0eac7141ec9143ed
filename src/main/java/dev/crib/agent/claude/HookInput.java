package dev.crib.agent.claude;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import java.io.IOException;

/** A hook's payload. Absent fields read as "". */
public record HookInput(JsonNode json) {
    /** The events that Crib acts on. Claude Code gains events faster than Crib is released, so others are no error. */
    public enum Event {
        SESSION_START,
        USER_PROMPT_SUBMIT,
        PRE_TOOL_USE,
        POST_TOOL_USE,
        POST_TOOL_USE_FAILURE,
        SUBAGENT_START,
        STOP,
        INTERRUPT,
        PRE_COMPACT,
        SESSION_END,
        OTHER;

        private final String wireName = name().replace("_", "");
    }

    public static HookInput parse(byte[] payload) {
        try {
            return new HookInput(Json.MAPPER.readTree(payload));
        } catch (IOException _) {
            // The parser's message quotes the payload, which may be private.
            throw new CribException("The hook's input is not JSON, or is nested over 1,000 deep.");
        }
    }

    public Event event() {
        String name = eventName();
        for (Event event : Event.values()) {
            if (event.wireName.equalsIgnoreCase(name)) return event;
        }
        return Event.OTHER;
    }

    public String eventName() {
        return text("hook_event_name");
    }

    public String session() {
        return text("session_id");
    }

    public boolean inSubagent() {
        return !text("agent_id").isEmpty();
    }

    public ToolCall tool() {
        return new ToolCall(text("tool_name"), json.path("tool_input"));
    }

    /** What a finished command printed. */
    public String toolOutput() {
        return (text("error") + "\n" + Json.text(json.path("tool_response"), "stdout") + "\n"
                        + Json.text(json.path("tool_response"), "stderr"))
                .strip();
    }

    public String text(String field) {
        return Json.text(json, field);
    }
}
