package dev.crib.entry.cli;

import java.time.Clock;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Print a completion script for bash and zsh.", footer = "source <(crib completion)")
final class CompletionCommand extends CribCommand {
    @Parameters(paramLabel = "SHELL", arity = "0..1", description = "bash or zsh. One script serves both.")
    String shell = "bash";

    @Override
    boolean readsStore() {
        return false;
    }

    @Override
    void run() {
        if (!shell.matches("bash|zsh")) throw misuse("There is completion for bash and zsh, not for " + shell + ".");
        terminal.out.print(AutoComplete.bash("crib", Cli.parser("", Clock.systemUTC())));
    }
}
