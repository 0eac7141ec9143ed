package dev.crib.feature.importer;

import dev.crib.base.system.Io;
import dev.crib.base.text.Body;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads memory-bank: a project's MEMORY.md with its overlays, continuation, snapshots and archive, and the global file.
 */
final class MemoryBank {
    private static final Pattern OURS = Pattern.compile("(?m)^# (?:Project Memory|Memory [—-] )|^## Where We Left Off");

    private static final Map<Kind, String> LISTS = Map.of(
            Kind.DECISION,
            "[^›]*decisions",
            Kind.TODO,
            "active work|current work|merge checklist",
            Kind.RULE,
            "things i never want",
            Kind.PREFERENCE,
            "[^›]*preferences|tool choices|patterns i always use|work style");
    private static final Pattern PLAIN = Pattern.compile(
            "(?:key |branch |branch-specific )?decisions|active work|current work|(?:user |code |coding )?preferences|tool choices|work style");

    private MemoryBank() {}

    static ImportSource read(List<Path> folders) {
        var source = new ImportSource("memory-bank");
        for (Path folder : folders) {
            Path global = folder.resolve("GLOBAL-MEMORY.md");
            source.from(
                    global,
                    text -> notes(SourcePage.of(global, text), Kind.PREFERENCE).map(ImportedNote::global));
            // Many tools write a MEMORY.md.
            if (!OURS.matcher(Io.text(folder.resolve("MEMORY.md"))).find()
                    && !Files.isDirectory(folder.resolve(".memory/branches"))) continue;
            BiConsumer<Path, Function<SourcePage, Stream<FrontMatter>>> read = (file, parser) -> source.from(
                    file, text -> parser.apply(SourcePage.of(file, text)).map(note -> ImportedNote.in(folder, note)));
            read.accept(
                    folder.resolve("CONTINUATION.md"),
                    page -> Stream.of(whole(page, Kind.HANDOFF).with(Keys.CONTINUATION, true)));
            read.accept(
                    folder.resolve("MEMORY-ARCHIVE.md"),
                    page -> Stream.of(whole(page, Kind.REPORT).with(Keys.STATUS, ImportedNote.ARCHIVED)));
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
                                                    Keys.BRANCH, page.heading().replaceFirst("^Branch:\\s*", ""))
                                            .with(ImportedNote.OVERLAY, true))));
        }
        return source;
    }

    private static Stream<FrontMatter> notes(SourcePage page, Kind usual) {
        Instant updated = page.date(page.field("Last updated|Updated|Created"));
        Body state = new Body("")
                .withSection("Task", page.field("Current task|Working on"))
                .withSection("Status", page.field("Status"))
                .withSection("Next", page.field("Next immediate step|Next"))
                .withItems(
                        Body.BLOCKERS,
                        Stream.of(page.section("Blockers"), page.field("Blocked by"))
                                .flatMap(part -> SourcePage.entries(part).stream())
                                .toList())
                .withItems(Body.QUESTIONS, SourcePage.entries(page.field("Open question")));
        return Stream.concat(
                Stream.of(ImportedNote.note(Kind.STATE, "Where we left off", state.text(), updated)),
                page.sections().stream().flatMap(section -> notes(page, section, usual, updated)));
    }

    /**
     * A heading is left out of its entries only if it is one of the tool's own, and says no more than their kind does.
     */
    private static Stream<FrontMatter> notes(SourcePage page, Body.Section section, Kind usual, Instant updated) {
        String heading = Text.lower(section.heading());
        if (heading.matches("where we left off|blockers")) return Stream.empty();
        Optional<Kind> listed = LISTS.entrySet().stream()
                .filter(list -> heading.matches("(?:" + list.getValue() + ")(?: › .*)?"))
                .map(Map.Entry::getKey)
                .min(Comparator.naturalOrder());
        if (listed.isEmpty())
            return Stream.of(ImportedNote.note(
                            heading.matches("completed|session log") ? Kind.REPORT : usual,
                            section.heading(),
                            section.content(),
                            updated)
                    .with(ImportedNote.PROFILE, heading.equals("user profile")));
        String above = heading.equals("things i never want")
                ? "Never wanted: "
                : PLAIN.matcher(heading).matches() ? "" : section.heading() + ": ";
        return SourcePage.entries(section.content()).stream()
                .map(entry -> ImportedNote.note(
                                listed.get(),
                                "",
                                above + entry.replaceFirst("^\\[[ xX]] |^[\\d-]{10} — ", ""),
                                page.date(Text.clip(entry, 20), updated.toString()))
                        .with(
                                Keys.STATUS,
                                listed.get() == Kind.TODO && Text.lower(entry).startsWith("[x]") ? Note.DONE : ""));
    }

    private static FrontMatter whole(SourcePage page, Kind kind) {
        return ImportedNote.note(kind, page.heading(), page.content(), page.date(page.field("Created")));
    }
}
