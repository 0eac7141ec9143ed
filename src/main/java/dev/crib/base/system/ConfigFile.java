package dev.crib.base.system;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.base.text.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and edits {@code config.yaml}. A faulty line costs only its own setting, and is reported. */
public final class ConfigFile {
    private record Content(Map<Setting, String> values, List<String> faults) {}

    private final Path file;
    private final Disk disk;
    private final Cached<Content> content;

    public ConfigFile(Layout layout, Disk disk) {
        this.file = layout.config();
        this.disk = disk;
        this.content = Cached.of(file, () -> parse(Io.text(file)));
    }

    public Config under(Environment environment) {
        return new Config(content.get().values(), environment);
    }

    public List<String> faults() {
        return content.get().faults();
    }

    /** Sets a value, or with null returns it to its default. Other lines stay as they are. */
    public void set(Setting setting, @Nullable String value) {
        String own = "\\W*" + Pattern.quote(setting.key) + "\\s*:.*";
        String text = Io.text(file)
                .lines()
                .filter(line -> line.startsWith("#")
                        || line.startsWith(" ")
                        || !Text.lower(line).matches(own))
                .map(line -> line + "\n")
                .collect(joining());
        if (value != null) text += Yaml.write(Json.object().put(setting.key, setting.checked(value, "given")));
        else if (parse(text).values().containsKey(setting))
            throw new CribException(setting.key + " is nested in " + file + ". Remove it there.");
        disk.write(file, text);
    }

    private Content parse(String text) {
        var parsed = new Content(new EnumMap<>(Setting.class), new ArrayList<>());
        try {
            if (!text.isBlank()) collect("", Yaml.parse(text), parsed);
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            parsed.faults().add(file + " is not valid YAML near line " + line + ", so defaults apply. Correct it.");
        }
        return parsed;
    }

    private void collect(String key, JsonNode node, Content parsed) {
        if (node.isObject()) {
            node.forEachEntry((name, child) -> collect(key.isEmpty() ? name : key + "." + name, child, parsed));
        } else if (!node.isNull() && !node.isMissingNode()) {
            try {
                Setting setting = Setting.named(key.isEmpty() ? node.asText() : key);
                String value = node.isArray() ? String.join(",", Json.strings(node)) : node.asText();
                parsed.values().put(setting, setting.checked(value, "in the file"));
            } catch (CribException e) {
                parsed.faults().add(file + ": " + e.getMessage());
            }
        }
    }
}
