package dev.crib.importer;

import dev.crib.disk.Io;
import dev.crib.store.Body;
import dev.crib.store.FrontMatter;
import dev.crib.store.Kind;
import dev.crib.store.Note;
import dev.crib.text.Dates;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads claude-memory-engine: its sessions, diary, pitfalls, learned notes, error notebook and handoffs. */
final class MemoryEngine {
    private MemoryEngine() {}

    static Harvest read(List<Path> homes, Map<Path, String> projectMemory) {
        var harvest = new Harvest("claude-memory-engine");
        for (Path home : homes) {
            // Claude Code keeps files of its own in this folder too, but none in Markdown.
            Stream.of("sessions", "sessions/diary", "sessions/digest")
                    .flatMap(folder -> Harvest.markdown(home.resolve(folder)).stream())
                    .forEach(file -> harvest.from(file, text -> record(Page.of(file, text))));
            Harvest.markdown(home.resolve("skills/learned"))
                    .forEach(file -> harvest.from(file, text -> learned(Page.of(file, text))));
            for (Path project : Io.list(home.resolve("projects"))) {
                String owner = projectMemory.getOrDefault(project.resolve("memory"), "");
                Harvest.markdown(project.resolve("memory")).stream()
                        .filter(file -> Io.name(file).startsWith("handoff-"))
                        .forEach(file -> harvest.from(file, text -> {
                            Page page = Page.of(file, text);
                            return Stream.of(Found.named(
                                    owner,
                                    Found.note(
                                            Kind.HANDOFF,
                                            page.heading(),
                                            page.content(),
                                            page.date(page.field("Date|日期")))));
                        }));
            }
        }
        return harvest;
    }

    private static Stream<Found> record(Page page) {
        String name = Io.name(page.file());
        if (name.equals("project-index.md")) return Stream.empty();
        Instant time = page.date(Dates.day(page.date(page.heading())) + " " + page.field("Time|時間"));
        Kind kind = Io.name(Io.parent(page.file())).equals("diary")
                ? Kind.DIARY
                : name.startsWith("reflect-") || name.startsWith("week-") ? Kind.REPORT : Kind.SESSION;
        String title = page.field("Title|標題").isEmpty() ? page.heading() : page.field("Title|標題");
        String text = page.content()
                .replaceFirst("(?im)^## (?:User requests|Key requests).*", "## " + Body.ASKED)
                .replaceFirst("(?im)^## Files (?:Modified|touched)", "## " + Body.FILES)
                .replaceFirst("(?im)^## What was done", "## " + Body.DONE);
        return Stream.of(Found.named(page.field("Project|專案"), Found.note(kind, title, text, time)));
    }

    private static Stream<Found> learned(Page page) {
        if (Io.name(page.file()).equals("writing-review-list.md"))
            return page.sections().stream().flatMap(section -> rule(new Page(page.file(), section.text())).stream());
        // Raw signals, with no fix: worth finding, and not worth telling.
        if (Io.name(page.file()).startsWith("auto-pitfall"))
            return Stream.of(Found.named(
                    "",
                    Found.note(Kind.LESSON, page.heading(), page.content(), page.date(page.heading()))
                            .with("status", Note.CANDIDATE)));
        String text = page.content()
                .replaceFirst("(?m)^## 問題", "## Problem")
                .replaceFirst("(?m)^## (?:Solution|解法)", "## Fix");
        return Stream.of(Found.named(
                page.field("Project|專案"),
                Found.note(Kind.LESSON, page.heading(), text, page.date(page.field("Date|日期")))));
    }

    /** The notebook applied in every project, so its rules are global. */
    private static Optional<Found> rule(Page entry) {
        String rule = entry.field("Rule|規則");
        if (rule.isEmpty()) return Optional.empty();
        FrontMatter note = Found.note(
                        Kind.RULE,
                        entry.heading(),
                        new Body(rule)
                                .withSection("Example", entry.field("Example|例子"))
                                .text(),
                        entry.date())
                .with("origin", "person")
                .with("missed", entry.field("Missed|漏掉").replaceAll("\\D", ""));
        return Optional.of(Found.global(
                note.with("status", entry.field("Status|狀態").matches("(?i)cleared.*|已.*") ? Found.ARCHIVED : "")));
    }
}
