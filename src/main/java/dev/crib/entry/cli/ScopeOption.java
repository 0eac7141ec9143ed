package dev.crib.entry.cli;

import dev.crib.app.Caller;
import picocli.CommandLine.Option;

/** The {@code --global} option of a command that saves. */
final class ScopeOption {
    @Option(names = "--global", description = "For every project.")
    boolean global;

    String of(Caller caller) {
        return caller.scopeForWriting(global);
    }
}
