package dev.crib.entry.cli;

import dev.crib.base.system.Config;
import dev.crib.base.system.Setting;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Show and change settings.", "A CRIB_* variable overrides the file."},
        subcommands = {ConfigCommand.Get.class, ConfigCommand.Put.class, ConfigCommand.Unset.class},
        footer = {"crib config", "crib config set briefing.tokens 800"})
final class ConfigCommand extends CribCommand implements TakesJson {
    @Override
    void run() {
        List<Config.Value> settings =
                Stream.of(Setting.values()).map(crib.installation()::setting).toList();
        crib.installation().settingFaults().forEach(terminal::warn);
        print(Map.of("settings", settings), () -> terminal.table(settings, ConfigCommand::cells));
    }

    private static List<?> cells(Config.Value setting) {
        return List.of(setting.key(), setting.value(), setting.source(), setting.description());
    }

    abstract static class Keyed extends CribCommand {
        @Parameters(index = "0", paramLabel = "KEY", description = "`crib config` lists them.")
        String key = "";

        void set(@Nullable String value) {
            Config.Value now = crib.installation().set(Setting.named(key), value);
            crib.installation().settingFaults().forEach(terminal::warn);
            terminal.line(now.key() + " is " + now.value() + " (" + now.source() + ").");
        }
    }

    @Command(name = "get", description = "Print one setting's value.")
    static final class Get extends Keyed {
        @Override
        void run() {
            terminal.line(crib.installation().setting(Setting.named(key)).value());
        }
    }

    @Command(name = "set", description = "Change a setting.")
    static final class Put extends Keyed {
        @Parameters(index = "1", paramLabel = "VALUE", description = "Its new value.")
        String value = "";

        @Override
        void run() {
            set(value);
        }
    }

    @Command(name = "unset", description = "Return a setting to its default.")
    static final class Unset extends Keyed {
        @Override
        void run() {
            set(null);
        }
    }
}
