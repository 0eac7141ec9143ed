package dev.crib.agent.claude;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;

/** What a hook prints. It can ask or deny, and has no way to allow: that would skip the person's permission prompt. */
public record HookOutput(String context, String message, Decision decision, String reason) {
    public static final HookOutput SILENT = new HookOutput("", "", Decision.NONE, "");
    /** Claude Code replaces context of over 10,000 characters with a short preview. */
    public static final int MAX_CONTEXT = 9_500;

    /** A guard's answer, mildest first. */
    public enum Decision {
        NONE,
        ASK,
        DENY
    }

    public String render(String eventName) {
        if (equals(SILENT)) return "";
        ObjectNode reply = Json.object();
        if (!message.isEmpty()) reply.put("systemMessage", message);
        if (!context.isEmpty() || decision != Decision.NONE) {
            ObjectNode specific = reply.putObject("hookSpecificOutput").put("hookEventName", eventName);
            if (!context.isEmpty()) specific.put("additionalContext", context);
            if (decision != Decision.NONE)
                specific.put("permissionDecision", Text.lower(decision.name())).put("permissionDecisionReason", reason);
        }
        return reply + "\n";
    }
}
