package dev.crib.feature.importer;

import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads memory-bank: a project's MEMORY.md with its overlays, continuation, snapshots and archive, and the global file. */
final class MemoryBank {
    private static final Pattern OURS = Pattern.compile("(?m)^# (?:Project Memory|Memory [—-] )|^## Where We Left Off");

    private MemoryBank() {}

    static ImportSource read(List<Path> folders) {
        var harvest = new ImportSource("memory-bank");
        for (Path folder : folders) {
            Path global = folder.resolve("GLOBAL-MEMORY.md");
            harvest.from(
                    global,
                    text -> notes(SourcePage.of(global, text), Kind.PREFERENCE).map(ImportedNote::global));
            // Many tools write a MEMORY.md.
            if (!OURS.matcher(Io.text(folder.resolve("MEMORY.md"))).find()
                    && !Files.isDirectory(folder.resolve(".memory/branches"))) continue;
            BiConsumer<Path, Function<SourcePage, Stream<FrontMatter>>> read = (file, parser) -> harvest.from(
                    file,
                    text -> parser.apply(SourcePage.of(file, text))
                            .map(note -> ImportedNote.in(Optional.of(folder), note)));
            read.accept(
                    folder.resolve("CONTINUATION.md"),
                    page -> Stream.of(whole(page, Kind.HANDOFF).with("continuation", true)));
            read.accept(
                    folder.resolve("MEMORY-ARCHIVE.md"),
                    page -> Stream.of(whole(page, Kind.REPORT).with("status", ImportedNote.ARCHIVED)));
            ImportSource.markdown(folder).stream()
                    .filter(file -> Io.name(file).matches("MEMORY(-.*)?\\.md"))
                    .forEach(file -> read.accept(file, page -> notes(page, Kind.FACT)));
            ImportSource.markdown(folder.resolve(".memory/snapshots"))
                    .forEach(file -> read.accept(file, page -> Stream.of(whole(page, Kind.REPORT))));
            ImportSource.markdown(folder.resolve(".memory/branches"))
                    .forEach(file -> read.accept(
                            file,
                            page -> notes(page, Kind.FACT)
                                    .map(note -> note.with(
                                                    "branch", page.heading().replaceFirst("^Branch:\\s*", ""))
                                            .with(ImportedNote.OVERLAY, true))));
        }
        return harvest;
    }

    private static Stream<FrontMatter> notes(SourcePage page, Kind usual) {
        Instant updated = page.date(page.field("Last updated|Updated|Created"));
        Body state = new Body("")
                .withSection("Task", page.field("Current task|Working on"))
                .withSection("Status", page.field("Status"))
                .withSection("Next", page.field("Next immediate step|Next"))
                .withItems(
                        Body.BLOCKERS, SourcePage.entries(page.section("Blockers") + "\n- " + page.field("Blocked by")))
                .withItems("Questions", SourcePage.entries(page.field("Open question")));
        return Stream.concat(
                Stream.of(ImportedNote.note(Kind.STATE, "Where we left off", state.text(), updated)),
                page.sections().stream().flatMap(section -> {
                    String heading = Text.lower(section.heading());
                    Function<Kind, Stream<FrontMatter>> each = kind -> SourcePage.entries(section.content()).stream()
                            .map(entry -> ImportedNote.note(
                                            kind,
                                            "",
                                            entry.replaceFirst("^\\[[ xX]] |^[\\d-]{10} — ", ""),
                                            page.date(Text.clip(entry, 20), updated.toString()))
                                    .with(
                                            "status",
                                            kind == Kind.TODO
                                                            && Text.lower(entry).startsWith("[x]")
                                                    ? Note.DONE
                                                    : ""));
                    if (heading.matches("where we left off|blockers")) return Stream.empty();
                    if (heading.matches(".*decisions")) return each.apply(Kind.DECISION);
                    if (heading.matches("active work|current work|merge checklist")) return each.apply(Kind.TODO);
                    if (heading.matches("things i never want"))
                        return SourcePage.entries(section.content()).stream()
                                .map(entry -> ImportedNote.note(Kind.RULE, "", "Never wanted: " + entry, updated));
                    if (heading.matches(".*preferences|tool choices|patterns i always use|work style"))
                        return each.apply(Kind.PREFERENCE);
                    return Stream.of(ImportedNote.note(
                                    heading.matches("completed|session log") ? Kind.REPORT : usual,
                                    section.heading(),
                                    section.content(),
                                    updated)
                            .with(ImportedNote.PROFILE, heading.equals("user profile")));
                }));
    }

    private static FrontMatter whole(SourcePage page, Kind kind) {
        return ImportedNote.note(kind, page.heading(), page.content(), page.date(page.field("Created")));
    }
}
