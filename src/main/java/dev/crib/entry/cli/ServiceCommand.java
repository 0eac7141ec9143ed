package dev.crib.entry.cli;

import dev.crib.base.system.Autostart;
import dev.crib.base.system.ServiceClient;
import dev.crib.base.system.ServiceControl;
import dev.crib.base.text.Json;
import java.nio.file.Files;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Start, stop or ask after the background service.", "Hooks start it when they need it."},
        footer = "  crib service restart")
final class ServiceCommand extends CribCommand {
    @Parameters(
            paramLabel = "ACTION",
            arity = "0..1",
            description = "status (the default), start, stop or restart; enable or disable, for starting it at login.")
    String action = "status";

    @Mixin
    AsJson json;

    @Override
    boolean readsStore() {
        return !action.equals("stop");
    }

    @Override
    void run(Context context) {
        var control = new ServiceControl(context.crib().environment);
        var client = new ServiceClient(context.crib().layout);
        var autostart =
                new Autostart(context.crib().environment, context.crib().store.disk());
        switch (action) {
            case "start", "restart" -> {
                if (action.equals("restart")) control.stop();
                control.start();
                client.settle();
            }
            case "stop" -> control.stop();
            case "enable" -> {
                control.stop();
                autostart.enable();
                control.start();
            }
            case "disable" -> autostart.disable();
            case "status" -> {}
            default ->
                throw misuse(
                        "\"" + action + "\" is not an action. Use status, start, stop, restart, enable or disable.");
        }
        Optional<Long> pid = client.ping();
        if (json.on)
            context.terminal()
                    .json(Json.object().put("running", pid.isPresent()).put("pid", pid.orElse(null)));
        else
            context.terminal()
                    .line(pid.map(id -> "The service is running as process " + id + ".")
                                    .orElse("The service is not running.")
                            + (Files.exists(autostart.file())
                                    ? " It starts at login, by " + autostart.file() + "."
                                    : ""));
    }
}
