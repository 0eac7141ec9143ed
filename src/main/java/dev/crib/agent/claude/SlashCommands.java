package dev.crib.agent.claude;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.crib.base.system.Build;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Key;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Crib's slash commands and skill. Each command has one source, from which its English and Chinese files are made. */
public final class SlashCommands {
    private static final String OVERVIEW = "overview";

    private static final Key<String> HINT = Key.text("argument-hint");
    private static final Key<String> CONTEXT = Key.text("context");
    private static final Key<String> MODEL = Key.text("model");
    private static final Key<List<String>> ALLOWED_TOOLS = Key.list("allowed-tools");

    private record Source(String name, FrontMatter file) {
        String name(boolean chinese) {
            return chinese ? file.get(Key.text("zh-name")) : name;
        }

        String description(boolean chinese) {
            return file.get(Key.text(chinese ? "zh-description" : "description"));
        }
    }

    private static final List<Source> SOURCES = Stream.of("""
            save reload todo handoff memory-search mem learn analyze correct reflect diary backup sync recover bb-pause
            check full-check memory-health compact-guide overview""".split("\\s+"))
            .map(name -> new Source(name, FrontMatter.parse(Build.resource("commands/" + name + ".md"))))
            .toList();
    private static final String SKILL = Build.resource("commands/skill/SKILL.md");

    /** In both languages. */
    public static final Set<String> NAMES = SOURCES.stream()
            .flatMap(source -> Stream.of(source.name(false), source.name(true)))
            .collect(toSet());

    private SlashCommands() {}

    /**
     * By their path in Claude Code's folder. A plugin cannot add permission rules, so its commands carry {@code
     * allowedTools}.
     */
    public static Map<String, String> files(boolean withChinese, List<String> allowedTools) {
        var files = new LinkedHashMap<String, String>();
        for (boolean chinese : withChinese ? List.of(false, true) : List.of(false)) {
            for (Source source : SOURCES)
                files.put("commands/" + source.name(chinese) + ".md", render(source, chinese, allowedTools));
        }
        FrontMatter skill = FrontMatter.parse(SKILL).with(ALLOWED_TOOLS, allowedTools);
        files.put("skills/crib/SKILL.md", skill.render());
        return files;
    }

    /** The model cannot invoke it, so it costs no context until a person does. */
    private static String render(Source source, boolean chinese, List<String> allowedTools) {
        String table = !source.name().equals(OVERVIEW)
                ? ""
                : SOURCES.stream()
                        .map(each -> "| /" + each.name(chinese) + " | " + each.description(chinese) + " |")
                        .collect(joining("\n", "\n\n| | |\n|---|---|\n", ""));
        return FrontMatter.empty()
                .with(Key.text("description"), source.description(chinese))
                .with(HINT, source.file().get(HINT))
                .with(CONTEXT, source.file().get(CONTEXT))
                .with(MODEL, source.file().get(MODEL))
                .with(Key.flag("disable-model-invocation"), true)
                .with(ALLOWED_TOOLS, allowedTools)
                .withBody(source.file().body() + table + (chinese ? "\n\n請用繁體中文回覆，筆記也用繁體中文撰寫。" : ""))
                .render();
    }
}
