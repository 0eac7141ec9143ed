package dev.crib.agent.claude;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import dev.crib.agent.Action;
import dev.crib.agent.HookEvent;
import dev.crib.agent.HookEvent.Outcome;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import java.io.IOException;
import java.util.Optional;

/** A hook's input as it is sent. A field that is absent, or has another type in some version, reads as empty. */
record Payload(
        String hookEventName,
        String sessionId,
        String transcriptPath,
        String cwd,
        String agentId,
        String agentType,
        String source,
        String prompt,
        String toolName,
        @JsonSetter(nulls = Nulls.AS_EMPTY) JsonNode toolInput,
        @JsonSetter(nulls = Nulls.AS_EMPTY) JsonNode toolResponse,
        String error,
        boolean isInterrupt,
        @JsonSetter(nulls = Nulls.AS_EMPTY) JsonNode contextWindow) {
    private static final ObjectReader READER = Json.MAPPER
            .copy()
            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .addHandler(new DeserializationProblemHandler() {
                @Override
                public Object handleUnexpectedToken(
                        DeserializationContext context, JavaType type, JsonToken token, JsonParser parser, String why)
                        throws IOException {
                    parser.skipChildren();
                    return type.hasRawClass(String.class) ? "" : type.isPrimitive() ? false : NOT_HANDLED;
                }
            })
            .readerFor(Payload.class);

    static Payload parse(byte[] bytes) {
        try {
            return Optional.<Payload>ofNullable(READER.readValue(bytes)).orElseThrow(IOException::new);
        } catch (IOException _) {
            // The parser's message quotes the payload, which may be private.
            throw new CribException("The hook's input is not a JSON object, or is nested over 1,000 deep.");
        }
    }

    Action action() {
        return ClaudeTools.action(toolName, toolInput, "");
    }

    HookEvent finished(Outcome outcome) {
        String printed = Text.join("\n", error, Json.text(toolResponse, "stdout"), Json.text(toolResponse, "stderr"));
        return new HookEvent.ActionFinished(action(), outcome, printed.strip());
    }
}
