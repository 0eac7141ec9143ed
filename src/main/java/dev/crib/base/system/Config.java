package dev.crib.base.system;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Settings as they apply: the environment, then the file, then the default. */
public record Config(Map<Setting, String> file, Environment environment) {
    public String text(Setting setting) {
        String variable = environment.get(setting.variable());
        return variable.isEmpty()
                ? file.getOrDefault(setting, setting.fallback)
                : setting.checked(variable, setting.variable());
    }

    /** With a flag's value, unless that is empty. */
    public Config overriding(Setting setting, String flag) {
        return flag.isEmpty()
                ? this
                : new Config(file, environment.with(setting.variable(), setting.checked(flag, "given")));
    }

    public int number(Setting setting) {
        return Integer.parseInt(text(setting));
    }

    public List<String> list(Setting setting) {
        return Stream.of(text(setting).split("[,，]"))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** A setting as it applies, and where its value comes from. */
    public record Value(String key, String value, String source, String variable, String description) {}

    public boolean isOn(Setting setting) {
        return !text(setting).equals("off");
    }

    public Value describe(Setting setting) {
        String source = !environment.get(setting.variable()).isEmpty()
                ? setting.variable()
                : file.containsKey(setting) ? "file" : "default";
        return new Value(setting.key, text(setting), source, setting.variable(), setting.description);
    }
}
