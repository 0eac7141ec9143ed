package dev.crib.base.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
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
    public static JsonDocument read(Path file) {
        if (Files.isDirectory(file))
            throw new CribException(file + " is a folder, so nothing was changed. Move it aside and run this again.");
        Optional<byte[]> bytes = Io.bytes(file);
        return new JsonDocument(file, bytes, parse(file, bytes.orElse(new byte[0])));
    }

    public static ObjectNode parse(Path file, byte[] bytes) {
        try {
            JsonNode tree = Json.MAPPER
                    .reader()
                    .with(
                            DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                            DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY,
                            DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .without(com.fasterxml.jackson.databind.cfg.JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                    .readTree(bytes);
            if (tree instanceof ObjectNode object) return object;
            if (tree.isMissingNode()) return Json.object();
            throw refusal(file, "does not hold a JSON object");
        } catch (JsonProcessingException e) {
            String where = e.getLocation() == null
                    ? ""
                    : " at line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr();
            throw refusal(
                    file, "is not valid JSON" + where + " (look for a trailing comma, a comment or a repeated key)");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The object under a key, made if it is missing. */
    public ObjectNode object(ObjectNode parent, String key) {
        if (parent.hasNonNull(key) && !parent.get(key).isObject())
            throw refusal(file, "has a \"" + key + "\" that is not an object");
        return parent.withObjectProperty(key);
    }

    public ArrayNode array(ObjectNode parent, String key) {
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

    /** The tree as it was read. */
    public ObjectNode original() {
        return parse(file, bytes.orElse(new byte[0]));
    }

    private static CribException refusal(Path file, String fault) {
        return new CribException(file + " " + fault + ", so nothing was changed. Correct it and run this again.");
    }
}
