package dev.crib.entry.cli;

import static dev.crib.base.text.Text.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crib.app.Overview;
import dev.crib.base.system.Io;
import dev.crib.base.text.Text;
import picocli.CommandLine.Command;

@Command(
        description = {"Print a line for Claude Code's status line.", "`crib install --statusline` sets it up."},
        footer = "crib statusline < status.json")
final class StatuslineCommand extends CribCommand {
    @Override
    void run() {
        String input = terminal.interactive ? "" : new String(Io.get(() -> terminal.in.readNBytes(1 << 20)), UTF_8);
        Overview.Glance now = crib.overview().glance(input);
        terminal.line(Text.join(
                " · ",
                "crib " + now.project().name(),
                now.recording() ? "" : "not recording",
                now.troubled() ? "see crib status" : "",
                now.todos() == 0 ? "" : count(now.todos(), "todo"),
                now.handoffs() == 0 ? "" : count(now.handoffs(), "handoff"),
                now.percentFull().isPresent() ? "context " + now.percentFull().getAsInt() + "%" : ""));
    }
}
