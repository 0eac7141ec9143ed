package dev.crib.base.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Another program's JSON file, read strictly: what cannot be parsed exactly is never written back. */
public record JsonDocument(Path file, Optional<byte[]> bytes, ObjectNode tree) {
    private static final ObjectReader STRICT = Json.MAPPER
            .reader()
            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .with(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
            .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);

    public static JsonDocument read(Path file) {
        if (Files.isDirectory(file))
            throw new CribException(file + " is a folder, so nothing was changed. Move it aside and run this again.");
        Optional<byte[]> bytes = Io.bytes(file);
        return new JsonDocument(file, bytes, parse(file, bytes.orElse(new byte[0])));
    }

    public static ObjectNode parse(Path file, byte[] bytes) {
        try {
            JsonNode tree = STRICT.readTree(bytes);
            if (tree instanceof ObjectNode object) return object;
            if (tree.isMissingNode()) return Json.object();
            throw refusal(file, "does not hold a JSON object");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            String hint = " (look for a trailing comma, a comment or a repeated key)";
            throw refusal(file, "is not valid JSON" + where + hint);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The object under a key, made if it is missing. */
    public ObjectNode object(String key) {
        if (tree.hasNonNull(key) && !tree.get(key).isObject())
            throw refusal(file, "has a \"" + key + "\" that is not an object");
        return tree.withObjectProperty(key);
    }

    /** The list under a key of that object, made if it is missing. */
    public ArrayNode array(String object, String key) {
        ObjectNode parent = object(object);
        if (parent.hasNonNull(key) && !parent.get(key).isArray())
            throw refusal(file, "has a \"" + key + "\" that is not a list");
        return parent.withArrayProperty(key);
    }

    /** The tree as it is now, ending in a line break if the file did. */
    public byte[] render() {
        boolean bare = bytes.filter(content -> content.length > 0 && content[content.length - 1] != '\n')
                .isPresent();
        return (bare ? Json.pretty(tree).stripTrailing() : Json.pretty(tree)).getBytes(UTF_8);
    }

    /** Whether the tree differs from what was read. */
    public boolean isChanged() {
        return !tree.equals(parse(file, bytes.orElse(new byte[0])));
    }

    private static CribException refusal(Path file, String fault) {
        return new CribException(file + " " + fault + ", so nothing was changed. Correct it and run this again.");
    }
}
