package dev.crib.entry.cli;

import picocli.CommandLine.Option;

/** The {@code --global} option of a command that saves. */
final class ScopeOption {
    @Option(names = "--global", description = "For every project.")
    boolean global;
}
