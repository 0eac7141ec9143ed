package dev.crib.base.git;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of the dependencies in a manifest of npm, Python, Go, Cargo, Maven or Bundler. */
public final class Manifests {
    /** Each with the ecosystem that it belongs to. */
    public static final Map<String, String> NAMES = Map.ofEntries(
            entry("package.json", "Node.js"),
            entry("pyproject.toml", "Python"),
            entry("requirements.txt", "Python"),
            entry("go.mod", "Go"),
            entry("Cargo.toml", "Rust"),
            entry("pom.xml", "Maven"),
            entry("Gemfile", "Ruby"));

    private static final Pattern REQUIREMENT =
            Pattern.compile("(?m)^[ \\t]*([A-Za-z][\\w.-]*)[ \\t]*(?:[\\[<>=!~;@#]|$)");
    private static final Pattern GO = Pattern.compile("(?m)^(?:require)?[ \\t]+([\\w.-]+\\.\\w+/\\S+) v\\S+[ \\t]*$");
    private static final Pattern MAVEN = Pattern.compile("(?s)<dependency>.{0,400}?<artifactId>\\s*([^<\\s]+)");
    private static final Pattern GEM = Pattern.compile("(?m)^\\s*gem ['\"]([^'\"]+)");
    private static final TomlMapper TOML = new TomlMapper();

    private Manifests() {}

    public static boolean isManifest(String path) {
        String name = Text.fileName(path);
        return (NAMES.containsKey(name) || name.matches("requirements[\\w.-]*\\.txt"))
                && !path.matches("(?:.*/)?(?:node_modules|vendor|fixtures|testdata|tests?|examples)/.*");
    }

    public static Set<String> dependencies(String path, String content) {
        String text = content.replace("\r", "").replace("\uFEFF", "");
        Stream<String> names =
                switch (Text.fileName(path)) {
                    case "package.json" ->
                        Json.lenient(text)
                                .propertyStream()
                                .filter(entry -> Text.lower(entry.getKey()).matches("(dev|peer|optional)?dependencies"))
                                .flatMap(entry -> entry.getValue().propertyStream())
                                .map(Map.Entry::getKey);
                    case "go.mod" -> matches(GO, text);
                    case "pom.xml" -> matches(MAVEN, text.replaceAll("(?s)<!--.*?-->", ""));
                    case "Gemfile" -> matches(GEM, text);
                    case "Cargo.toml" -> keyed(toml(text));
                    case "pyproject.toml" -> python(toml(text)).map(Manifests::pythonName);
                    default -> matches(REQUIREMENT, text).map(Manifests::pythonName);
                };
        return names.filter(name -> !name.equals("python")).collect(toCollection(LinkedHashSet::new));
    }

    /** To Python's tools, Typing_Extensions and typing-extensions are one package. */
    private static String pythonName(String name) {
        return Text.lower(name).replace('_', '-');
    }

    /** What the manifest says that the project is; "" if it does not. */
    public static String description(String name, String text) {
        JsonNode manifest = name.endsWith(".toml") ? toml(text) : Json.lenient(text);
        return Stream.of("", "/project", "/package", "/tool/poetry")
                .map(table -> Json.text(manifest.at(table), "description"))
                .collect(joining());
    }

    /** Python's own standard lists requirements in strings. */
    private static Stream<String> python(JsonNode manifest) {
        Stream<JsonNode> groups = Stream.of("/project/optional-dependencies", "/dependency-groups")
                .flatMap(table -> manifest.at(table).valueStream());
        Stream<String> listed = Stream.concat(Stream.of(manifest.at("/project/dependencies")), groups)
                .flatMap(JsonNode::valueStream)
                .flatMap(entry -> matches(REQUIREMENT, entry.asText()));
        return Stream.concat(listed, keyed(manifest.at("/tool/poetry")));
    }

    /** Cargo and Poetry make each dependency a key, in tables at several depths. */
    private static Stream<String> keyed(JsonNode table) {
        return table.propertyStream()
                .flatMap(entry -> entry.getKey().endsWith("dependencies")
                        ? entry.getValue().propertyStream().map(Map.Entry::getKey)
                        : keyed(entry.getValue()));
    }

    /** A manifest that does not parse names nothing. */
    private static JsonNode toml(String text) {
        try {
            return TOML.readTree(text);
        } catch (JsonProcessingException _) {
            return Json.object();
        }
    }

    private static Stream<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }
}
