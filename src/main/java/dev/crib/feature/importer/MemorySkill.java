package dev.crib.feature.importer;

import static dev.crib.feature.importer.ImportSource.markdown;
import static dev.crib.feature.importer.ImportedNote.named;
import static dev.crib.feature.importer.ImportedNote.note;

import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.NoteLocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads claude-memory-skill, whose folder ccmem shares: the profile, the topics and each project's file. */
final class MemorySkill {
    private MemorySkill() {}

    static ImportSource read(List<Path> roots) {
        var source = new ImportSource("claude-memory-skill");
        for (Path root : roots) {
            Path me = root.resolve(NoteLocation.ME);
            Path core = root.resolve("core.md");
            if (!Io.name(root).equals("memory") || !(Files.exists(core) || Files.exists(me))) continue;
            source.page(me, MemorySkill::profile);
            UnaryOperator<String> withoutPointers = text -> text.replaceAll("(?m)^→ \\S*$", "");
            source.from(core, withoutPointers, text -> global(SourcePage.of(core, withoutPointers.apply(text)), ""));
            for (Path file : markdown(root.resolve("topics")))
                if (!TopicFiles.isOne(Io.text(file))) source.page(file, page -> global(page, Io.stem(file)));
            for (Path file : markdown(root.resolve("projects")))
                source.page(file, page -> entries(page).map(note -> named(Io.stem(file), note)));
        }
        return source;
    }

    private static Stream<ImportedNote> profile(SourcePage page) {
        FrontMatter note = note(Kind.PREFERENCE, "About the user", page.content(), Io.modified(page.file()));
        return Stream.of(ImportedNote.global(note.with(ImportedNote.PROFILE, true)));
    }

    private static Stream<ImportedNote> global(SourcePage page, String topic) {
        return entries(page).map(note -> ImportedNote.global(note.with(Keys.TOPIC, Text.slug(topic))));
    }

    /** Each section is one memory, and so is any text above the first. */
    private static Stream<FrontMatter> entries(SourcePage page) {
        String opening = new SourcePage(page.file(), new Body(page.text()).lead()).content();
        var notes = new ArrayList<>(List.of(note(Kind.FACT, "", opening, page.date())));
        for (Body.Section section : page.sections()) {
            String title = section.heading().replaceFirst("\\s*\\[[\\d-]+]$", "");
            notes.add(note(Kind.FACT, title, section.content(), page.date(section.heading())));
        }
        return notes.stream();
    }
}
