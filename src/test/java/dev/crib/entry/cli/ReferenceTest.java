package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crib.base.system.Io;
import dev.crib.base.system.Setting;
import dev.crib.rig.Home;
import java.nio.file.Path;
import java.time.Clock;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Keeps the generated pages of the manual equal to the program. {@code -Dcrib.regenerate} rewrites them. */
class ReferenceTest {
    @Test
    void theCommandReferenceIsCurrent() {
        CommandLine root = Cli.parser("", Clock.systemUTC());
        check(
                "docs/commands.md",
                "# Commands\n\nThis page is generated from `crib --help`. Exit status 0 is success, 1 a failure and 2 a usage error. Every command also\ntakes `--workspace NAME`.\n"
                        + root.getSubcommands().values().stream()
                                .flatMap(command ->
                                        Stream.concat(Stream.of(command), command.getSubcommands().values().stream()))
                                .map(ReferenceTest::describe)
                                .collect(joining()));
    }

    @Test
    void theSettingsTableIsCurrent() {
        String table = Stream.of(Setting.values())
                .map(setting ->
                        "| `" + setting.key + "` | " + (setting.fallback.isEmpty() ? "" : "`" + setting.fallback + "`")
                                + " | `" + setting.variable() + "` | " + setting.description + " |\n")
                .collect(joining());
        check(
                "docs/configuration.md",
                Io.text(Path.of("docs/configuration.md"))
                        .replaceFirst(
                                "(?s)(\\| Key \\|[^\n]*\n[^\n]*\n).*?\n(?=\n)",
                                "$1" + Matcher.quoteReplacement(table)));
    }

    private static String describe(CommandLine command) {
        String usage = command.getUsageMessage(CommandLine.Help.Ansi.OFF)
                .lines()
                .filter(line -> !line.contains("--workspace"))
                .map(String::stripTrailing)
                .collect(joining("\n"));
        return "\n" + (command.getParent().getParent() == null ? "## " : "### ")
                + command.getCommandSpec().qualifiedName() + "\n\n```text\n" + usage + "\n```\n";
    }

    private static void check(String page, String expected) {
        if (Boolean.getBoolean("crib.regenerate")) Home.write(Path.of(page), expected);
        assertThat(Io.text(Path.of(page)))
                .as("%s is out of date; run the tests with -Dcrib.regenerate", page)
                .isNotEmpty()
                .isEqualTo(expected);
    }
}
