package dev.crib.entry.cli;

import dev.crib.app.Crib;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Take Crib out of Claude Code, and keep the memory.", footer = "  crib uninstall --dry-run")
final class UninstallCommand extends CribCommand {
    @Mixin
    DryRun dryRun;

    @Override
    boolean readsStore() {
        return false;
    }

    @Override
    void run(Crib crib, Terminal terminal) {
        crib.installation().uninstall().forEach(terminal::line);
        dryRun.done(
                terminal,
                "Crib is out of Claude Code, and its service is stopped.\nYour memory is kept in "
                        + crib.layout().memory() + ".\nThe program itself is "
                        + crib.installation().program() + ".");
    }
}
