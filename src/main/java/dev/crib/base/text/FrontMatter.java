package dev.crib.base.text;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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
        if (!fences.lookingAt()) return empty().withBody(text);
        String yaml = fences.group(1);
        // Prose between two horizontal rules is not front matter.
        if (!yaml.isBlank() && !KEY.matcher(yaml).find()) return empty().withBody(text);
        return new FrontMatter(yaml, read(yaml), Text.trimLines(text.substring(fences.end())));
    }

    public <T> T get(Key<T> key) {
        return key.reader().apply(values.path(key.name()));
    }

    public boolean has(Key<?> key) {
        return values.hasNonNull(key.name());
    }

    /** With the key set, or removed if the value is empty. */
    public <T> FrontMatter with(Key<T> key, T value) {
        ObjectNode changed = values.deepCopy();
        JsonNode written = key.writer().apply(value);
        if (written.isContainerNode() ? written.isEmpty() : written.asText("").isEmpty()) changed.remove(key.name());
        else changed.set(key.name(), written);
        return new FrontMatter(original, changed, body);
    }

    public FrontMatter at(Key<Optional<Instant>> key, Instant time) {
        return with(key, Optional.of(time));
    }

    /** With these items after those that the list has. */
    public <T> FrontMatter adding(Key<List<T>> key, List<T> items) {
        if (get(key).containsAll(items)) return this;
        Stream<T> all = Stream.concat(get(key).stream(), items.stream());
        return with(key, all.distinct().toList());
    }

    public FrontMatter withBody(String text) {
        return new FrontMatter(original, values, Text.trimLines(text));
    }

    public FrontMatter redacted() {
        return new FrontMatter(original, (ObjectNode) Redactor.redact(values), Redactor.redact(body));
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
