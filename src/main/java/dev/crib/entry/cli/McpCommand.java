package dev.crib.entry.cli;

import dev.crib.entry.mcp.StdioServer;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Serve search, show, save and handoff over MCP.",
            "Claude Code runs this itself once Crib is installed."
        },
        footer = "  claude mcp add crib -- crib mcp")
final class McpCommand extends CribCommand {
    @Override
    void run(Context context) {
        new StdioServer(context.crib())
                .serve(context.terminal().in(), context.terminal().out());
    }
}
