package dev.crib.feature.report;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.crib.agent.AgentFiles;
import dev.crib.base.git.Commits;
import dev.crib.base.git.Manifests;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Prose;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Drafts a project's memory from its repository. */
public record ProjectDraft(Workplace place, AgentFiles agent) {
    static final String OVERVIEW = "Overview";
    static final String COMMANDS = "Commands";
    static final String LAYOUT = "Layout";
    static final String STACK = "Stack";
    private static final List<String> READMES = List.of("README.md", "README.rst", "README", "readme.md", "README.txt");
    private static final Map<String, String> USUAL_COMMANDS =
            Map.of("go.mod", "go test ./...", "Cargo.toml", "cargo test", "pom.xml", "mvn verify", "tox.ini", "tox");
    private static final Pattern TASK = Pattern.compile("(?:build|test|lint|check|dev|start|fmt|format|typecheck)");
    private static final Set<String> GENERATED = Set.of("node_modules", "target", "build", "dist", "vendor", "venv");
    private static final Pattern QUOTED_COMMAND = Pattern.compile("`([a-z][\\w./-]* [^`\\n]{2,50})`");
    private static final Pattern MAKE_TARGET = Pattern.compile("(?m)^([a-z]+):(?!=)");

    public boolean hasSources() {
        return Stream.concat(descriptions(), Manifests.NAMES.keySet().stream().map(place.root()::resolve))
                .anyMatch(file -> file.toFile().isFile());
    }

    /** Each note's title with its text. */
    public Map<String, String> notes(Instant now) {
        Path root = place.root();
        var notes = new LinkedHashMap<String, String>();
        notes.put(OVERVIEW, overview(root));
        Stream<String> manifests = present(Manifests.NAMES.keySet(), Files::isRegularFile);
        notes.put(STACK, manifests.map(this::stack).collect(joining(" ")));
        Stream<String> commands = commands(root).limit(8).map(command -> "`" + command + "`");
        notes.put(COMMANDS, commands.collect(joining(", ")));
        Stream<String> folders =
                Io.list(root).stream().filter(Files::isDirectory).map(Io::name).filter(not(GENERATED::contains));
        notes.put(LAYOUT, folders.limit(14).map(name -> name + "/").collect(joining(", ")));
        place.checkout().flatMap(checkout -> Commits.recent(checkout, 20)).ifPresent(recent -> {
            String subjects = recent.subjects().stream().limit(4).collect(joining("; "));
            String files = String.join(", ", recent.files());
            if (!files.isEmpty())
                notes.put(
                        "Recent work", "As of " + Dates.day(now) + ": " + subjects + ". Changed most: " + files + ".");
        });
        notes.values().removeIf(String::isEmpty);
        notes.replaceAll((_, text) -> Redactor.redact(text));
        return notes;
    }

    private Stream<String> present(Set<String> names, Predicate<Path> test) {
        return names.stream().sorted().filter(name -> test.test(place.root().resolve(name)));
    }

    private String stack(String manifest) {
        Set<String> dependencies =
                Manifests.dependencies(manifest, Io.text(place.root().resolve(manifest)));
        String with = dependencies.isEmpty() ? "" : ", with " + Text.some(dependencies, 8);
        return Manifests.NAMES.get(manifest) + " (" + manifest + ")" + with + ".";
    }

    private Stream<Path> descriptions() {
        return Stream.concat(READMES.stream().map(place.root()::resolve), Stream.of(instructions()));
    }

    private Path instructions() {
        return agent.instructions(place.root()).getFirst();
    }

    /** The manifest's own description, or else the README's first real paragraph. */
    private String overview(Path root) {
        Stream<String> described = Stream.of("package.json", "pyproject.toml", "Cargo.toml")
                .map(name -> Manifests.description(name, Io.text(root.resolve(name))));
        Stream<String> written = descriptions()
                .flatMap(file -> Prose.blocks(Text.clip(Io.text(file), 20_000)).stream())
                .filter(block -> !block.listItem() && !block.text().matches("(\\.\\.|<|This file).*"))
                .map(Prose.Block::text);
        return Stream.concat(described, written.filter(text -> Text.tokens(text) >= 12 && text.matches(".*[.。].*")))
                .filter(text -> !text.isBlank())
                .findFirst()
                .map(text -> Text.clip(Text.sentences(text).stream().limit(2).collect(joining(" ")), 300))
                .orElse("");
    }

    private Stream<String> commands(Path root) {
        String runner = Files.exists(root.resolve("pnpm-lock.yaml"))
                ? "pnpm "
                : Files.exists(root.resolve("yarn.lock")) ? "yarn " : "npm run ";
        var commands = new LinkedHashSet<String>();
        found(QUOTED_COMMAND, instructions()).filter(TASK.asPredicate()).forEach(commands::add);
        Io.tree(root.resolve("package.json")).path("scripts").fieldNames().forEachRemaining(name -> {
            if (TASK.matcher(name).matches()) commands.add(runner + name);
        });
        found(MAKE_TARGET, root.resolve("Makefile"))
                .filter(TASK.asMatchPredicate())
                .forEach(name -> commands.add("make " + name));
        present(USUAL_COMMANDS.keySet(), Files::exists).map(USUAL_COMMANDS::get).forEach(commands::add);
        if (Io.text(root.resolve("pyproject.toml")).contains("pytest")) commands.add("pytest");
        return commands.stream();
    }

    private static Stream<String> found(Pattern pattern, Path file) {
        return pattern.matcher(Io.text(file)).results().map(match -> match.group(1));
    }
}
