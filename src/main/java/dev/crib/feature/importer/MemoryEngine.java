package dev.crib.feature.importer;

import static dev.crib.feature.importer.ImportSource.markdown;
import static dev.crib.feature.importer.ImportedNote.ARCHIVED;
import static dev.crib.feature.importer.ImportedNote.named;
import static dev.crib.feature.importer.ImportedNote.note;

import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Key;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Scope;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads claude-memory-engine: its sessions, diary, pitfalls, learned notes, error notebook and handoffs. */
final class MemoryEngine {
    private static final String DATE = "Date|日期";

    private MemoryEngine() {}

    static ImportSource read(List<Path> homes, Map<Path, Scope> projectMemory) {
        var source = new ImportSource("claude-memory-engine");
        for (Path home : homes) {
            // Claude Code keeps files of its own in this folder too, but none in Markdown.
            Stream.of("sessions", "sessions/diary", "sessions/digest")
                    .flatMap(folder -> markdown(home.resolve(folder)).stream())
                    .filter(file -> !Io.name(file).equals("project-index.md"))
                    .forEach(file -> source.page(file, MemoryEngine::record));
            markdown(home.resolve("skills/learned")).forEach(file -> source.page(file, MemoryEngine::learned));
            for (Path project : Io.list(home.resolve("projects"))) {
                Path memory = project.resolve("memory");
                String owner = projectMemory.getOrDefault(memory, new Scope("")).id();
                for (Path file : markdown(memory)) {
                    if (!Io.name(file).startsWith("handoff-")) continue;
                    source.page(file, page -> Stream.of(named(owner, page.asNote(Kind.HANDOFF, page.field(DATE)))));
                }
            }
        }
        return source;
    }

    private static Stream<ImportedNote> record(SourcePage page) {
        String name = Io.name(page.file());

        Instant time = page.date(Dates.day(page.date(page.heading())) + " " + page.field("Time|時間"));
        Kind kind = Io.name(Io.parent(page.file())).equals("diary")
                ? Kind.DIARY
                : name.startsWith("reflect-") || name.startsWith("week-") ? Kind.REPORT : Kind.SESSION;
        String title = page.field("Title|標題").isEmpty() ? page.heading() : page.field("Title|標題");
        String text = page.content()
                .replaceFirst("(?im)^## (?:User requests|Key requests).*", "## " + Body.ASKED)
                .replaceFirst("(?im)^## Files (?:Modified|touched)", "## " + Body.FILES)
                .replaceFirst("(?im)^## What was done", "## " + Body.DONE);
        return Stream.of(named(page.field("Project|專案"), note(kind, title, text, time)));
    }

    private static Stream<ImportedNote> learned(SourcePage page) {
        if (Io.name(page.file()).equals("writing-review-list.md"))
            return page.sections().stream()
                    .flatMap(section -> rule(new SourcePage(page.file(), section.source())).stream());
        // Raw signals, with no fix: worth finding, and not worth telling.
        if (Io.name(page.file()).startsWith("auto-pitfall"))
            return Stream.of(named("", page.asNote(Kind.LESSON, page.heading()).with(Keys.STATUS, Note.CANDIDATE)));
        String text = page.content()
                .replaceFirst("(?m)^## 問題", "## Problem")
                .replaceFirst("(?m)^## (?:Solution|解法)", "## Fix");
        FrontMatter lesson = note(Kind.LESSON, page.heading(), text, page.date(page.field(DATE)));
        return Stream.of(named(page.field("Project|專案"), lesson));
    }

    /** The notebook applied in every project, so its rules are global. */
    private static Optional<ImportedNote> rule(SourcePage entry) {
        String rule = entry.field("Rule|規則");
        if (rule.isEmpty()) return Optional.empty();
        Body body = new Body(rule).withSection("Example", entry.field("Example|例子"));
        String status = entry.field("Status|狀態");
        FrontMatter note = ImportedNote.by(Origin.PERSON, Kind.RULE, entry.heading(), body.text(), entry.date())
                .with(Keys.MISSED, entry.field("Missed|漏掉").replaceAll("\\D", ""))
                .with(Key.text("imported_status"), status)
                .with(Keys.STATUS, status.matches("(?i)cleared.*|已.*") ? ARCHIVED : "");
        return Optional.of(ImportedNote.global(note));
    }
}
