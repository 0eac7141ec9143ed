package dev.crib.base.git;

import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names of the dependencies in a manifest of npm, Python, Go, Cargo, Maven or Bundler. */
public final class Manifests {
    /** Each with the ecosystem that it belongs to. */
    public static final Map<String, String> NAMES = Map.of(
            "package.json",
            "Node.js",
            "pyproject.toml",
            "Python",
            "requirements.txt",
            "Python",
            "go.mod",
            "Go",
            "Cargo.toml",
            "Rust",
            "pom.xml",
            "Maven",
            "Gemfile",
            "Ruby");

    private static final Pattern REQUIREMENT =
            Pattern.compile("(?m)^[ \\t]*([A-Za-z][\\w.-]*)[ \\t]*(?:[\\[<>=!~;@#]|$)");
    private static final Pattern GO = Pattern.compile("(?m)^(?:require)?[ \\t]+([\\w.-]+\\.\\w+/\\S+) v\\S+[ \\t]*$");
    private static final Pattern MAVEN = Pattern.compile("(?s)<dependency>.{0,400}?<artifactId>\\s*([^<\\s]+)");
    private static final Pattern GEM = Pattern.compile("(?m)^\\s*gem ['\"]([^'\"]+)");
    private static final Pattern TOML_KEY = Pattern.compile("^\"?([\\w-]+)\"?(?:\\.\\w+)?\\s*=");
    private static final Pattern QUOTED_REQUIREMENT = Pattern.compile("(?:^\\s*|[\\[,]\\s*)[\"']([A-Za-z][\\w.-]*)");

    private Manifests() {}

    public static boolean isManifest(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        return (NAMES.containsKey(name) || name.matches("requirements[\\w.-]*\\.txt"))
                && !path.matches("(?:.*/)?(?:node_modules|vendor|fixtures|testdata|tests?|examples)/.*");
    }

    public static Set<String> dependencies(String path, String content) {
        String text = content.replace("\r", "").replace("\uFEFF", "");
        Stream<String> names =
                switch (path.substring(path.lastIndexOf('/') + 1)) {
                    case "package.json" ->
                        Json.lenient(text)
                                .propertyStream()
                                .filter(entry -> Text.lower(entry.getKey()).matches("(dev|peer|optional)?dependencies"))
                                .flatMap(entry -> entry.getValue().propertyStream())
                                .map(Map.Entry::getKey);
                    case "go.mod" -> matches(GO, text);
                    case "pom.xml" -> matches(MAVEN, text.replaceAll("(?s)<!--.*?-->", ""));
                    case "Gemfile" -> matches(GEM, text);
                    case "Cargo.toml" -> toml(text);
                    case "pyproject.toml" -> toml(text).map(Manifests::pythonName);
                    default -> matches(REQUIREMENT, text).map(Manifests::pythonName);
                };
        return names.filter(name -> !name.equals("python")).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** To Python's tools, Typing_Extensions and typing-extensions are one package. */
    private static String pythonName(String name) {
        return Text.lower(name).replace('_', '-');
    }

    /** Cargo and Poetry make each dependency a key; Python's own standard lists them in strings. */
    private static Stream<String> toml(String text) {
        var names = new ArrayList<String>();
        String table = "";
        boolean inList = false;
        int braces = 0;
        for (String line : text.lines().map(String::strip).toList()) {
            if (line.matches("\\[[\\w.\\[\\]'\"() =,-]+]\\s*(#.*)?") && !inList) {
                table = line.replaceAll("^\\[+|]+\\s*(#.*)?$", "");
                if (table.matches("(?:.*\\.)?(?:dev-|build-)?dependencies\\.[\\w-]+"))
                    names.add(table.substring(table.lastIndexOf('.') + 1));
                continue;
            }
            Matcher key = TOML_KEY.matcher(line);
            boolean keyed = key.find() && braces == 0;
            boolean lists = table.matches("project\\.optional-dependencies|dependency-groups")
                    || (keyed && table.equals("project") && key.group(1).equals("dependencies"));
            inList |= keyed && lists && line.contains("[");
            if (inList && !line.startsWith("#"))
                matches(QUOTED_REQUIREMENT, line).forEach(names::add);
            else if (keyed && table.endsWith("dependencies")) names.add(key.group(1));
            if (line.replaceAll("\"[^\"]*\"|'[^']*'", "").contains("]")) inList = false;
            braces += (line.contains("{") ? 1 : 0)
                    - (line.contains("}") && braces + (line.contains("{") ? 1 : 0) > 0 ? 1 : 0);
        }
        return names.stream();
    }

    private static Stream<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }
}
