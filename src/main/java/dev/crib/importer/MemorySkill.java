package dev.crib.importer;

import dev.crib.disk.Io;
import dev.crib.store.Body;
import dev.crib.store.FrontMatter;
import dev.crib.store.Kind;
import dev.crib.store.Place;
import dev.crib.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads claude-memory-skill, whose folder ccmem shares: the profile, the topics and each project's file. */
final class MemorySkill {
    private MemorySkill() {}

    static Harvest read(List<Path> roots) {
        var harvest = new Harvest("claude-memory-skill");
        for (Path root : roots.stream()
                .filter(root -> Io.name(root).equals("memory")
                        && (Files.exists(root.resolve("core.md")) || Files.exists(root.resolve(Place.ME))))
                .toList()) {
            Path me = root.resolve(Place.ME);
            harvest.from(
                    me,
                    text -> Stream.of(Found.global(Found.note(
                                    Kind.PREFERENCE,
                                    "About the user",
                                    Page.of(me, text).content(),
                                    Io.modified(me))
                            .with(Found.PROFILE, true))));
            Path core = root.resolve("core.md");
            harvest.from(
                    core,
                    text -> entries(Page.of(core, text.replaceAll("(?m)^→ .*$", "")), "")
                            .map(Found::global));
            Harvest.markdown(root.resolve("topics")).stream()
                    .filter(file -> !TopicFiles.isOne(Io.text(file)))
                    .forEach(file -> harvest.from(
                            file,
                            text -> entries(Page.of(file, text), Io.stem(file)).map(Found::global)));
            Harvest.markdown(root.resolve("projects"))
                    .forEach(file -> harvest.from(
                            file,
                            text -> entries(Page.of(file, text), "").map(note -> Found.named(Io.stem(file), note))));
        }
        return harvest;
    }

    /** Each section is one memory, and so is any text above the first. */
    private static Stream<FrontMatter> entries(Page page, String topic) {
        String opening = new Page(page.file(), new Body(page.text()).lead()).content();
        return Stream.concat(
                        Stream.of(Found.note(Kind.FACT, "", opening, page.date())),
                        page.sections().stream()
                                .map(section -> Found.note(
                                        Kind.FACT,
                                        section.heading().replaceFirst("\\s*\\[[\\d-]+]$", ""),
                                        section.content(),
                                        page.date(section.heading()))))
                .map(note -> note.with("topic", Text.slug(topic)));
    }
}
