package dev.crib.feature.importer;

import static dev.crib.feature.importer.ImportSource.markdown;
import static dev.crib.feature.importer.ImportedNote.ARCHIVED;
import static dev.crib.feature.importer.ImportedNote.named;
import static dev.crib.feature.importer.ImportedNote.note;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Json;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads ClaudeMeory's topic files. Each is a run of blocks, of which the last is the most complete. */
final class TopicFiles {
    private static final String SUMMARY = "## 摘要";

    private TopicFiles() {}

    static ImportSource read(List<Path> roots) {
        var source = new ImportSource("ClaudeMeory");
        for (Path root : roots) {
            read(source, root, "");
            Io.list(root.resolve("workspaces")).forEach(workspace -> read(source, workspace, Io.name(workspace)));
        }
        return source;
    }

    /** claude-memory-skill has a topics folder too. */
    static boolean isOne(String text) {
        return text.contains(SUMMARY);
    }

    private static void read(ImportSource source, Path root, String workspace) {
        JsonNode index = Io.tree(root.resolve("index.json"));
        for (String folder : List.of("topics", "archive", "archive/topics")) {
            for (Path file : markdown(root.resolve(folder))) {
                if (!isOne(Io.text(file))) continue;

                JsonNode entry = index.valueStream()
                        .filter(topic ->
                                Json.text(topic, "file").replace('\\', '/').endsWith("/" + Io.name(file)))
                        .findFirst()
                        .orElseGet(Json::object);
                String stated = entry.path("status").asText("active");
                if (stated.equals("deleted")) continue;
                String status = folder.equals("topics") && stated.equals("active") ? "" : ARCHIVED;
                Function<String, FrontMatter> parser =
                        text -> topic(file, text, entry).with(Keys.STATUS, status);
                source.from(file, text -> text, text -> Stream.of(named(workspace, parser.apply(text))));
            }
        }
    }

    private static FrontMatter topic(Path file, String text, JsonNode entry) {
        List<SourcePage> blocks = Stream.of(text.split("(?m)^(?=# .*\\n\\s*> (?:创建|更新)时间)"))
                .filter(TopicFiles::isOne)
                .map(block -> new SourcePage(file, block.strip().replaceFirst("\n---$", "")))
                .toList();
        SourcePage last = blocks.isEmpty() ? new SourcePage(file, text) : blocks.getLast();
        Function<String, List<String>> merged = heading -> blocks.stream()
                .flatMap(block -> SourcePage.entries(block.section(heading)).stream())
                .distinct()
                .toList();
        Stream<String> todos = merged.apply("待办事项").stream().map(todo -> "[ ] " + todo);
        Stream<String> excerpts =
                blocks.stream().map(block -> block.section("原始对话摘录")).distinct();
        Body body = new Body(last.section("摘要"))
                .withItems(Body.DECISIONS, merged.apply("关键决策"))
                .withItems(Body.TODOS, todos.toList())
                .withSection(Body.DETAILS, excerpts.collect(joining("\n\n")).strip());
        var keywords = new LinkedHashSet<String>();
        for (String line : SourcePage.entries(last.section("关键词")))
            keywords.addAll(List.of(line.split("\\s*[,，]\\s*")));
        keywords.addAll(Json.strings(entry.path("tags")));
        SourcePage first = blocks.isEmpty() ? last : blocks.getFirst();
        Instant created = first.date(Json.text(entry, "created_at"), first.field("创建时间"), first.field("更新时间"));
        return note(Kind.FACT, last.heading(), body.text(), created)
                .at(Keys.UPDATED, last.date(last.field("更新时间")))
                .with(ImportedNote.USES, Json.text(entry, "access_count"))
                .with(Keys.KEYWORDS, List.copyOf(keywords));
    }
}
