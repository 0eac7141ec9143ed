package dev.crib.entry.cli;

import dev.crib.app.Installation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Start, stop or ask after the background service.", "Hooks start it when they need it."},
        footer = "crib service restart")
final class ServiceCommand extends CribCommand implements TakesJson {
    @Parameters(
            paramLabel = "ACTION",
            arity = "0..1",
            description = "status (the default), start, stop or restart; enable or disable, for starting it at login.")
    String action = "status";

    @Override
    boolean readsStore() {
        return !action.equals("stop");
    }

    @Override
    void run() {
        Installation installation = crib.installation();
        switch (action) {
            case "start" -> installation.startService();
            case "stop" -> installation.stopService();
            case "restart" -> {
                installation.stopService();
                installation.startService();
            }
            case "enable", "disable" -> installation.startAtLogin(action.equals("enable"));
            case "status" -> {}
            default ->
                throw misuse(
                        "\"" + action + "\" is not an action. Use status, start, stop, restart, enable or disable.");
        }
        Installation.Service service = installation.service();
        String state = service.pid().map(pid -> "running as process " + pid).orElse("not running");
        String login = service.autostart()
                .map(file -> " It starts at login, by " + file + ".")
                .orElse("");
        print(service, "The service is " + state + "." + login);
    }
}
