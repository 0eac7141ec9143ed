package dev.crib.entry.cli;

import picocli.CommandLine.Command;

@Command(description = "Take Crib out of Claude Code, and keep the memory.", footer = "crib uninstall --dry-run")
final class UninstallCommand extends CribCommand implements TakesDryRun {
    @Override
    boolean readsStore() {
        return false;
    }

    @Override
    void run() {
        crib.installation().uninstall().forEach(terminal::line);
        done("Crib is out of Claude Code, and its service is stopped.\nYour memory is kept in "
                + crib.layout().memory() + ".\nThe program itself is "
                + crib.installation().program() + ".");
    }
}
