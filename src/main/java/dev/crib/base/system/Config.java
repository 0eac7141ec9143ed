package dev.crib.base.system;

import dev.crib.base.text.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Settings as they apply: the environment, then the file, then the default. */
public record Config(Map<Setting, String> file, Environment environment) {
    public String text(Setting setting) {
        String variable = environment.get(setting.variable());
        if (variable.isEmpty()) return file.getOrDefault(setting, setting.fallback);
        return setting.checked(variable, setting.variable());
    }

    /** With a flag's value, unless that is empty. */
    public Config overriding(Setting setting, String flag) {
        if (flag.isEmpty()) return this;
        return new Config(file, environment.with(setting.variable(), setting.checked(flag, "given")));
    }

    public int number(Setting setting) {
        return Integer.parseInt(text(setting));
    }

    public List<String> list(Setting setting) {
        return Text.items(Stream.of(text(setting).split("[,，]")));
    }

    /** A setting as it applies, and where its value comes from. */
    public record Value(String key, String value, String source, String variable, String description) {}

    public boolean isOn(Setting setting) {
        return !text(setting).equals("off");
    }

    public Value describe(Setting setting) {
        String stored = file.containsKey(setting) ? "file" : "default";
        String source = environment.get(setting.variable()).isEmpty() ? stored : setting.variable();
        return new Value(setting.key, text(setting), source, setting.variable(), setting.description);
    }
}
