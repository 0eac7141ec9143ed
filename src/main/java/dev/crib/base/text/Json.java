package dev.crib.base.text;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.cfg.MutableConfigOverride;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.ser.std.StdSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** JSON, bound to records or as trees. A bound record holds no null: what is absent is empty, or else an error. */
public final class Json {
    private static final StreamReadConstraints LIMITS =
            StreamReadConstraints.builder().maxStringLength(64 << 20).build();
    private static final SimpleModule PATHS_AND_TIMES = new SimpleModule()
            .addSerializer(Path.class, ToStringSerializer.instance)
            .addDeserializer(Path.class, new Parsed<>(Path.class, Path::of))
            .addSerializer(new Stamped())
            .addDeserializer(Instant.class, new Parsed<>(Instant.class, Json::time));
    public static final JsonMapper MAPPER = JsonMapper.builder(new JsonFactory().setStreamReadConstraints(LIMITS))
            .addModules(new Jdk8Module(), PATHS_AND_TIMES)
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .withConfigOverride(String.class, Json::emptyIfAbsent)
            .withConfigOverride(List.class, Json::emptyIfAbsent)
            .withConfigOverride(Map.class, Json::emptyIfAbsent)
            .build();

    private Json() {}

    /** For a static initialiser, which the native build runs: then no command spends time on inspecting the type. */
    public static void prepare(Class<?> type) {
        MAPPER.readerFor(type);
        MAPPER.writerFor(type);
    }

    /** Empty unless the text is such a value: for files that a crash may have torn. */
    public static <T> Optional<T> read(String text, Class<T> type) {
        try {
            return text.isEmpty() ? Optional.empty() : Optional.ofNullable(MAPPER.readValue(text, type));
        } catch (JsonProcessingException _) {
            return Optional.empty();
        }
    }

    /** An object of such values, by name; an empty one unless the text is that. */
    public static <T> Map<String, T> readMap(String text, Class<T> type) {
        try {
            return requireNonNullElse(MAPPER.readerForMapOf(type).readValue(text), new HashMap<>());
        } catch (JsonProcessingException _) {
            return new HashMap<>();
        }
    }

    /** On one line. */
    public static String write(Object value) {
        return write(MAPPER.writer(), value);
    }

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static ArrayNode array(Collection<String> items) {
        return arrayOf(items.stream().map(TextNode::valueOf));
    }

    public static ArrayNode arrayOf(Stream<? extends JsonNode> items) {
        return MAPPER.createArrayNode().addAll(items.toList());
    }

    /** An empty object unless the text is a JSON object: for files that a crash may have torn. */
    public static ObjectNode lenient(String text) {
        return read(text, JsonNode.class).orElse(null) instanceof ObjectNode object ? object : object();
    }

    public static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** The field's text, or "" if it is absent or null. */
    public static String text(JsonNode node, String field) {
        return node.path(field).asText("");
    }

    public static boolean is(JsonNode node, String field, String value) {
        return text(node, field).equals(value);
    }

    public static boolean flag(JsonNode node, String field) {
        return node.path(field).asBoolean();
    }

    /** Laid out as Claude Code lays out its own files. */
    public static String pretty(Object value) {
        var indent = new DefaultIndenter("  ", "\n");
        var printer = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(indent)
                .withArrayIndenter(indent);
        return write(MAPPER.writer(printer), value) + "\n";
    }

    static String write(ObjectWriter writer, Object value) {
        try {
            return writer.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void emptyIfAbsent(MutableConfigOverride type) {
        type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY, Nulls.SKIP));
    }

    /** A date, or milliseconds since 1970. */
    private static Instant time(String text) {
        return Dates.parse(text).orElseGet(() -> Instant.ofEpochMilli(Long.parseLong(text)));
    }

    private static final class Stamped extends StdSerializer<Instant> {
        Stamped() {
            super(Instant.class);
        }

        @Override
        public void serialize(Instant time, JsonGenerator out, SerializerProvider provider) throws IOException {
            out.writeString(Dates.stamp(time));
        }
    }

    private static final class Parsed<T> extends FromStringDeserializer<T> {
        private final Function<String, T> parser;

        Parsed(Class<T> type, Function<String, T> parser) {
            super(type);
            this.parser = parser;
        }

        @Override
        protected T _deserialize(String text, DeserializationContext context) {
            return parser.apply(text);
        }

        @Override
        protected boolean _shouldTrim() {
            return false;
        }

        @Override
        protected Object _deserializeFromEmptyString(DeserializationContext context) throws IOException {
            return _valueClass == Path.class ? parser.apply("") : super._deserializeFromEmptyString(context);
        }
    }
}
