package dev.crib.feature.importer;

import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.NoteLocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads claude-memory-skill, whose folder ccmem shares: the profile, the topics and each project's file. */
final class MemorySkill {
    private MemorySkill() {}

    static ImportSource read(List<Path> roots) {
        var source = new ImportSource("claude-memory-skill");
        for (Path root : roots.stream()
                .filter(root -> Io.name(root).equals("memory")
                        && (Files.exists(root.resolve("core.md")) || Files.exists(root.resolve(NoteLocation.ME))))
                .toList()) {
            Path me = root.resolve(NoteLocation.ME);
            source.from(
                    me,
                    text -> Stream.of(ImportedNote.global(ImportedNote.note(
                                    Kind.PREFERENCE,
                                    "About the user",
                                    SourcePage.of(me, text).content(),
                                    Io.modified(me))
                            .with(ImportedNote.PROFILE, true))));
            Path core = root.resolve("core.md");
            UnaryOperator<String> withoutPointers = text -> text.replaceAll("(?m)^→ \\S*$", "");
            source.from(
                    core,
                    withoutPointers,
                    text -> entries(SourcePage.of(core, withoutPointers.apply(text)), "")
                            .map(ImportedNote::global));
            ImportSource.markdown(root.resolve("topics")).stream()
                    .filter(file -> !TopicFiles.isOne(Io.text(file)))
                    .forEach(file -> source.from(
                            file,
                            text -> entries(SourcePage.of(file, text), Io.stem(file))
                                    .map(ImportedNote::global)));
            ImportSource.markdown(root.resolve("projects"))
                    .forEach(file -> source.from(
                            file,
                            text -> entries(SourcePage.of(file, text), "")
                                    .map(note -> ImportedNote.named(Io.stem(file), note))));
        }
        return source;
    }

    /** Each section is one memory, and so is any text above the first. */
    private static Stream<FrontMatter> entries(SourcePage page, String topic) {
        String opening = new SourcePage(page.file(), new Body(page.text()).lead()).content();
        return Stream.concat(
                        Stream.of(ImportedNote.note(Kind.FACT, "", opening, page.date())),
                        page.sections().stream()
                                .map(section -> ImportedNote.note(
                                        Kind.FACT,
                                        section.heading().replaceFirst("\\s*\\[[\\d-]+]$", ""),
                                        section.content(),
                                        page.date(section.heading()))))
                .map(note -> note.with(Keys.TOPIC, Text.slug(topic)));
    }
}
