package dev.crib.base.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A key of front matter, with the type of its value. Reading is lenient, because people type these. */
public record Key<T>(String name, Function<JsonNode, T> reader, Function<T, JsonNode> writer) {
    public static Key<String> text(String name) {
        return new Key<>(name, Key::plain, TextNode::valueOf);
    }

    public static Key<JsonNode> any(String name) {
        return new Key<>(name, value -> value, value -> value);
    }

    public static Key<Boolean> flag(String name) {
        return new Key<>(name, Key::isOn, on -> on ? BooleanNode.TRUE : NullNode.instance);
    }

    /** A YAML list, or text separated by commas. */
    public static Key<List<String>> list(String name) {
        return new Key<>(name, Key::items, Json::array);
    }

    public static Key<Optional<Instant>> time(String name) {
        return text(name)
                .as(
                        text -> text.isEmpty() ? Optional.empty() : Dates.parse(text),
                        time -> time.map(Dates::stamp).orElse(""));
    }

    /** Names, each with a text. */
    public static Key<Map<String, String>> map(String name) {
        return new Key<>(name, Key::entries, entries -> {
            ObjectNode object = Json.object();
            entries.forEach(object::put);
            return object;
        });
    }

    /** The same key, read as another type. */
    public <R> Key<R> as(Function<T, R> from, Function<R, T> to) {
        return new Key<>(name, reader.andThen(from), to.andThen(writer));
    }

    private static String plain(JsonNode value) {
        return value.asText("").strip();
    }

    private static boolean isOn(JsonNode value) {
        return Set.of("true", "yes", "on", "1").contains(Text.lower(plain(value)));
    }

    private static Map<String, String> entries(JsonNode value) {
        var entries = new LinkedHashMap<String, String>();
        value.forEachEntry((key, text) -> entries.put(key, plain(text)));
        return entries;
    }

    private static List<String> items(JsonNode value) {
        if (value.isMissingNode()) return List.of();
        if (value.isArray()) return Text.items(value.valueStream().map(JsonNode::asText));
        return Text.items(Stream.of(plain(value).split("[,，、;]")));
    }
}
