package dev.crib.feature.importer;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Json;
import dev.crib.memory.store.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads ClaudeMeory's topic files. Each is a run of blocks, of which the last is the most complete. */
final class TopicFiles {
    private static final String SUMMARY = "## 摘要";

    private TopicFiles() {}

    static ImportSource read(List<Path> roots) {
        var harvest = new ImportSource("ClaudeMeory");
        for (Path root : roots) {
            read(harvest, root, "");
            Io.list(root.resolve("workspaces")).forEach(workspace -> read(harvest, workspace, Io.name(workspace)));
        }
        return harvest;
    }

    /** claude-memory-skill has a topics folder too. */
    static boolean isOne(String text) {
        return text.contains(SUMMARY);
    }

    private static void read(ImportSource harvest, Path root, String workspace) {
        JsonNode index = Io.json(root.resolve("index.json"));
        for (String folder : List.of("topics", "archive", "archive/topics")) {
            for (Path file : ImportSource.markdown(root.resolve(folder))) {
                if (!isOne(Io.text(file))) continue;
                JsonNode entry = index.valueStream()
                        .filter(topic ->
                                Json.text(topic, "file").replace('\\', '/').endsWith("/" + Io.name(file)))
                        .findFirst()
                        .orElseGet(Json::object);
                boolean active = folder.equals("topics")
                        && entry.path("status").asText("active").equals("active");
                if (!Json.text(entry, "status").equals("deleted"))
                    harvest.from(
                            file,
                            text -> Stream.of(ImportedNote.named(
                                    workspace,
                                    topic(file, text, entry).with("status", active ? "" : ImportedNote.ARCHIVED))));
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
        Body body = new Body(last.section("摘要"))
                .withItems(Body.DECISIONS, merged.apply("关键决策"))
                .withItems(
                        Body.TODOS,
                        merged.apply("待办事项").stream().map(todo -> "[ ] " + todo).toList())
                .withSection(
                        Body.DETAILS,
                        blocks.stream()
                                .map(block -> block.section("原始对话摘录"))
                                .distinct()
                                .collect(joining("\n\n"))
                                .strip());
        SourcePage first = blocks.isEmpty() ? last : blocks.getFirst();
        return ImportedNote.note(
                        Kind.FACT,
                        last.heading(),
                        body.text(),
                        first.date(Json.text(entry, "created_at"), first.field("创建时间"), first.field("更新时间")))
                .with("updated", last.date(last.field("更新时间")))
                .with("uses", Json.text(entry, "access_count"))
                .with(
                        "keywords",
                        Stream.concat(
                                        SourcePage.entries(last.section("关键词")).stream()
                                                .flatMap(line -> Stream.of(line.split("\\s*[,，]\\s*"))),
                                        Json.strings(entry.path("tags")).stream())
                                .distinct()
                                .toList());
    }
}
