package dev.crib.entry.cli;

import dev.crib.app.Crib;
import dev.crib.base.system.Config;
import dev.crib.base.system.ServiceControl;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Json;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {"Show and change settings.", "A CRIB_* variable overrides the file."},
        subcommands = {ConfigCommand.Get.class, ConfigCommand.Put.class, ConfigCommand.Unset.class},
        footer = {"  crib config", "  crib config set briefing.tokens 800"})
final class ConfigCommand extends CribCommand {
    @Mixin
    AsJson json;

    @Override
    void run(Context context) {
        Config config = context.crib().config();
        context.crib().configFile.faults().forEach(context.terminal()::warn);
        if (json.on) {
            context.terminal()
                    .json(listing(
                            "settings",
                            Arrays.stream(Setting.values())
                                    .map(setting -> Json.object()
                                            .put("key", setting.key)
                                            .put("value", config.text(setting))
                                            .put("source", config.source(setting))
                                            .put("variable", setting.variable())
                                            .put("description", setting.description))));
        } else {
            context.terminal()
                    .table(Arrays.stream(Setting.values())
                            .map(setting -> List.of(
                                    setting.key, config.text(setting), config.source(setting), setting.description))
                            .toList());
        }
    }

    abstract static class Keyed extends CribCommand {
        @Parameters(index = "0", paramLabel = "KEY", description = "`crib config` lists them.")
        String key = "";

        void set(Context context, @Nullable String value) {
            Setting setting = Setting.named(key);
            Crib crib = context.crib();
            crib.store.change(() -> crib.configFile.set(setting, value));
            crib.configFile.faults().forEach(context.terminal()::warn);
            context.terminal()
                    .line(setting.key + " is " + crib.config().text(setting) + " ("
                            + crib.config().source(setting) + ").");
            if (setting == Setting.SERVICE && !crib.config().isOn(setting)) new ServiceControl(crib.environment).stop();
        }
    }

    @Command(name = "get", description = "Print one setting's value.")
    static final class Get extends Keyed {
        @Override
        void run(Context context) {
            context.terminal().line(context.crib().config().text(Setting.named(key)));
        }
    }

    @Command(name = "set", description = "Change a setting.")
    static final class Put extends Keyed {
        @Parameters(index = "1", paramLabel = "VALUE", description = "Its new value.")
        String value = "";

        @Override
        void run(Context context) {
            set(context, value);
        }
    }

    @Command(name = "unset", description = "Return a setting to its default.")
    static final class Unset extends Keyed {
        @Override
        void run(Context context) {
            set(context, null);
        }
    }
}
