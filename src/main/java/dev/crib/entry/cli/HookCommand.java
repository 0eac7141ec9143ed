package dev.crib.entry.cli;

import picocli.CommandLine.Command;

/** For the help alone: the program serves a hook before it parses a command line. */
@Command(description = """
        Serve one of Claude Code's hook events.
        It reads the event's JSON on standard input, and always exits with 0.""", footer = "crib hook < event.json")
final class HookCommand extends CribCommand {
    @Override
    void run() {
        throw misuse("Claude Code runs this itself.");
    }
}
