package dev.crib.base.text;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Markdown file split into YAML front matter and body. It is read and rewritten key by key, so a key that is not
 * valid YAML costs only itself, and untouched keys keep their spelling and comments.
 *
 * @param original the front matter as it was typed
 * @param values its keys in lower case, with their values
 */
public record FrontMatter(String original, ObjectNode values, String body) {
    private static final Pattern FENCES =
            Pattern.compile("(?s)\\A\\s*---[ \\t]*\\n(.*?)(?<=\\n)(?:---|\\.\\.\\.)[ \\t]*(?:\\n|\\z)");
    private static final Pattern KEY = Pattern.compile("(?m)^[\"']?([\\p{L}\\p{N}_][^:：\\n\"']{0,80})[\"']?[:：]");

    private record Entry(String key, String text) {}

    public static FrontMatter empty() {
        return new FrontMatter("", Json.object(), "");
    }

    public static FrontMatter parse(String file) {
        String text = file.replace("\r\n", "\n").replace('\r', '\n');
        if (text.startsWith("\uFEFF")) text = text.substring(1);
        Matcher fences = FENCES.matcher(text);
        // Prose between two horizontal rules is not front matter.
        if (!fences.lookingAt()
                || !(fences.group(1).isBlank() || KEY.matcher(fences.group(1)).find())) {
            return new FrontMatter("", Json.object(), text.strip());
        }
        return new FrontMatter(
                fences.group(1),
                read(fences.group(1)),
                text.substring(fences.end()).strip());
    }

    /** With the key set, or removed if the value is empty. */
    public FrontMatter with(String key, JsonNode value) {
        ObjectNode changed = values.deepCopy();
        if (value.isContainerNode() ? value.isEmpty() : value.asText("").isEmpty()) changed.remove(key);
        else changed.set(key, value);
        return new FrontMatter(original, changed, body);
    }

    public FrontMatter with(String key, String value) {
        return with(key, TextNode.valueOf(value));
    }

    public FrontMatter with(String key, boolean flag) {
        return flag ? with(key, BooleanNode.TRUE) : with(key, "");
    }

    public FrontMatter with(String key, Instant time) {
        return with(key, Dates.stamp(time));
    }

    public FrontMatter with(String key, Collection<String> items) {
        return with(key, Json.array(items));
    }

    public FrontMatter withBody(String text) {
        return new FrontMatter(original, values, text.strip());
    }

    public FrontMatter redacted() {
        return new FrontMatter(original, (ObjectNode) Redactor.redact(values), Redactor.redact(body));
    }

    public String text(String key) {
        return Json.text(values, key).strip();
    }

    public boolean flag(String key) {
        return Set.of("true", "yes", "on", "1").contains(Text.lower(text(key)));
    }

    /** A YAML list, or text separated by commas. */
    public List<String> list(String key) {
        JsonNode value = values.path(key);
        List<String> items =
                value.isArray() ? Json.strings(value) : List.of(text(key).split("[,，、;]"));
        return items.stream().map(String::strip).filter(item -> !item.isEmpty()).toList();
    }

    public Optional<Instant> time(String key) {
        return text(key).isEmpty() ? Optional.empty() : Dates.parse(text(key));
    }

    public String render() {
        ObjectNode before = read(original);
        ObjectNode remaining = values.deepCopy();
        var yaml = new StringBuilder();
        for (Entry entry : entries(original)) {
            JsonNode value = remaining.remove(entry.key());
            if (Objects.equals(values.get(entry.key()), before.get(entry.key()))) yaml.append(entry.text());
            else if (value != null) yaml.append(Yaml.write(Json.object().set(entry.key(), value)));
        }
        if (!remaining.isEmpty()) yaml.append(Yaml.write(remaining));
        return "---\n" + yaml + "---\n\n" + body + "\n";
    }

    private static ObjectNode read(String yaml) {
        ObjectNode values = Json.object();
        if (yaml.isEmpty() || addParsed(yaml, values)) return values;
        for (Entry entry : entries(yaml)) {
            if (entry.key().isEmpty() || addParsed(entry.text(), values)) continue;
            String raw = Text.oneLine(KEY.matcher(entry.text()).replaceFirst(""));
            values.put(entry.key(), raw.replaceAll("^([\"'])(.*)\\1$", "$2"));
        }
        return values;
    }

    private static boolean addParsed(String yaml, ObjectNode values) {
        try {
            if (!(Yaml.parse(yaml) instanceof ObjectNode parsed)) return false;
            parsed.forEachEntry((key, value) -> values.set(Text.lower(key).strip(), value));
            return true;
        } catch (JsonProcessingException _) {
            return false;
        }
    }

    /** Each top-level key with its lines. Comments between them are entries with no key. */
    private static List<Entry> entries(String yaml) {
        var entries = new ArrayList<Entry>();
        var text = new StringBuilder();
        String key = "";
        for (String line : yaml.lines().toList()) {
            Matcher start = KEY.matcher(line);
            boolean keyed = start.lookingAt();
            if (keyed || line.startsWith("#")) {
                entries.add(new Entry(key, text.toString()));
                text.setLength(0);
                key = keyed ? Text.lower(start.group(1)).strip() : "";
            }
            text.append(line).append('\n');
        }
        entries.add(new Entry(key, text.toString()));
        return entries;
    }
}
