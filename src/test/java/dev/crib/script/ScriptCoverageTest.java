package dev.crib.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whatever the manual and the slash commands tell someone to run, some script runs. */
class ScriptCoverageTest {
    private static final Pattern SECTION = Pattern.compile("(?ms)^#+ crib ([a-z ]+)$(.*?)^```$");
    private static final Pattern OPTION = Pattern.compile("(?m)^ {6}(--(?:\\[no-])?[a-z-]+)");
    private static final Pattern FENCED = Pattern.compile("(?ms)^```\\w*$(.*?)^```$");
    private static final Pattern EXAMPLE = Pattern.compile("(?m)(?:^ *(?:\\$ )?|<\\(| -- )crib ([a-z][^\\n)]*)");
    private static final Pattern INLINE = Pattern.compile("`crib ([^`]+)`");
    private static final Pattern RUN_INLINE = Pattern.compile("!`crib ([^`]+)`");
    private static final Pattern STEP = Pattern.compile("^(?:session )?crib (.*)");

    /** Each command's part of the reference. */
    private final Map<String, String> reference = new TreeMap<>();

    private Set<Usage> scripted;

    @BeforeEach
    void read() throws IOException {
        SECTION.matcher(Files.readString(Path.of("docs/commands.md")))
                .results()
                .forEach(section -> reference.put(section.group(1), section.group(2)));
        scripted = Script.all().stream()
                .flatMap(script -> script.steps().stream())
                .flatMap(step -> usages(STEP, step.command()))
                .collect(Collectors.toSet());
    }

    @Test
    void everyCommandIsRun() {
        assertThat(reference).isNotEmpty();
        assertThat(reference.keySet())
                .filteredOn(command ->
                        scripted.stream().noneMatch(usage -> usage.command().equals(command)))
                .as("commands that no script runs")
                .isEmpty();
    }

    @Test
    void everyOptionIsGiven() {
        Set<String> given = scripted.stream()
                .flatMap(usage -> usage.options().stream().map(option -> usage.command() + " " + option))
                .collect(Collectors.toSet());
        List<String> listed = reference.entrySet().stream()
                .flatMap(section -> found(OPTION, section.getValue())
                        .flatMap(option -> Stream.of(option.replace("[no-]", ""), option.replace("[no-]", "no-")))
                        .distinct()
                        .map(option -> section.getKey() + " " + option))
                .toList();
        assertThat(listed)
                .isNotEmpty()
                .filteredOn(option -> !given.contains(option))
                .as("options that no script gives")
                .isEmpty();
    }

    @Test
    void everyExampleIsRun() throws IOException {
        var examples = new ArrayList<Map.Entry<Path, Usage>>();
        for (Path page : pages()) {
            String text = Files.readString(page);
            // Claude is told to run even what a slash command names in passing.
            Pattern inline = page.startsWith("commands") ? INLINE : RUN_INLINE;
            Stream.concat(found(FENCED, text).flatMap(block -> usages(EXAMPLE, block)), usages(inline, text))
                    .forEach(usage -> examples.add(Map.entry(page, usage)));
        }
        assertThat(examples)
                .isNotEmpty()
                .filteredOn(example -> !scripted.contains(example.getValue()))
                .as("examples that no script runs with the same options")
                .isEmpty();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(Path.of(""));
                Stream<Path> manual = Files.walk(Path.of("docs"));
                Stream<Path> commands = Files.walk(Path.of("commands"))) {
            return Stream.of(top.filter(file -> file.toString().startsWith("README")), manual, commands)
                    .flatMap(files -> files)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    private Stream<Usage> usages(Pattern pattern, String text) {
        return found(pattern, text).map(arguments -> Usage.of(arguments, reference.keySet()));
    }

    private static Stream<String> found(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(result -> result.group(1));
    }
}
