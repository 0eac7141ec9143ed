package dev.crib.entry.cli;

import picocli.CommandLine.Command;

@Command(description = """
        Serve search, show, save, handoff and reflect over MCP.
        Claude Code runs this itself once Crib is installed.""", footer = "claude mcp add crib -- crib mcp")
final class McpCommand extends CribCommand {
    @Override
    void run() {
        throw new IllegalStateException("Cli starts the server.");
    }
}
