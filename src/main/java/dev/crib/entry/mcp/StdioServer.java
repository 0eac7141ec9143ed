package dev.crib.entry.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.app.Crib;
import dev.crib.base.system.Build;
import dev.crib.base.system.Environment;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Serves the tools through the official SDK, one request at a time, so that each is answered before input ends. */
public final class StdioServer implements McpStatelessServerTransport {
    private final McpJsonMapper json = new JacksonMcpJsonMapper(new ObjectMapper());
    private final Tools tools;
    private @Nullable McpStatelessServerHandler handler;

    private StdioServer(Crib crib) {
        tools = new Tools(crib);
    }

    public static void serve(Environment environment, InputStream in, PrintWriter out) {
        new StdioServer(Crib.forTools(environment)).serve(in, out);
    }

    private void serve(InputStream in, PrintWriter out) {
        var server = McpServer.sync(this)
                .serverInfo("crib", Build.VERSION)
                .jsonMapper(json)
                .immediateExecution(true)
                .instructions(
                        "Memory across conversations. Use these tools when the crib command is not available in Bash.")
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                // The tools check their own input, and say what is wrong in their own words.
                .validateToolInputs(false)
                .jsonSchemaValidator((_, _) -> JsonSchemaValidator.ValidationResponse.asValid(""));
        for (Tools.Tool tool : tools.all()) {
            String schema = "{\"type\": \"object\", \"required\": " + Json.array(Text.items(Stream.of(tool.required())))
                    + ", \"properties\": " + tool.parameters() + "}";
            var hints = new McpSchema.ToolAnnotations(null, tool.readOnly(), false, null, false, null);
            var offered = McpSchema.Tool.builder(tool.name(), json, schema).description(tool.description());
            server.toolCall(offered.annotations(hints).build(), (_, request) -> call(tool, request));
        }
        server.build();
        Stream<String> lines = new BufferedReader(new InputStreamReader(in, UTF_8)).lines();
        lines.filter(not(String::isBlank))
                .forEach(line ->
                        answer(line).ifPresent(text -> out.append(text + "\n").flush()));
    }

    private CallToolResult call(Tools.Tool tool, McpSchema.CallToolRequest request) {
        var result = CallToolResult.builder();
        try {
            result.addTextContent(tools.call(
                            tool, Json.MAPPER.valueToTree(Objects.requireNonNullElse(request.arguments(), Map.of()))))
                    .isError(false);
        } catch (RuntimeException e) {
            if (!(e instanceof CribException)) tools.crib().log().failure("mcp " + tool.name(), e);
            result.addTextContent(Redactor.redact(CribException.describe(e))).isError(true);
        }
        return result.build();
    }

    private Optional<String> answer(String line) {
        JsonNode id = NullNode.getInstance();
        try {
            if (!(McpSchema.deserializeJsonRpcMessage(json, line) instanceof McpSchema.JSONRPCRequest request))
                return Optional.empty();
            id = Json.MAPPER.valueToTree(request.id());
            JSONRPCResponse response = requireNonNull(handler)
                    .handleRequest(McpTransportContext.EMPTY, request)
                    .block();
            return Optional.of(json.writeValueAsString(requireNonNull(response)));
        } catch (IOException | RuntimeException _) {
            ObjectNode failure = Json.object().put("jsonrpc", "2.0").set("id", id);
            failure.putObject("error")
                    .put("code", id.isNull() ? McpSchema.ErrorCodes.PARSE_ERROR : McpSchema.ErrorCodes.METHOD_NOT_FOUND)
                    .put("message", "Crib cannot serve this request.");
            return Optional.of(failure.toString());
        }
    }

    @Override
    public void setMcpHandler(McpStatelessServerHandler mcpHandler) {
        handler = mcpHandler;
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }
}
