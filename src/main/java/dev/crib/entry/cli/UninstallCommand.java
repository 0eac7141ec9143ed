package dev.crib.entry.cli;

import dev.crib.agent.claude.Installer;
import dev.crib.app.Crib;
import dev.crib.base.system.ServiceControl;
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
    void run(Context context) {
        Crib crib = context.crib();
        new Installer(crib.environment, crib.store.disk()).uninstall().forEach(context.terminal()::line);
        if (dryRun.on) return;
        new ServiceControl(crib.environment).stop();
        context.terminal()
                .line("Crib is out of Claude Code, and its service is stopped.\nYour memory is kept in "
                        + crib.layout.memory() + ".\nThe program itself is " + crib.environment.program() + ".");
    }
}
