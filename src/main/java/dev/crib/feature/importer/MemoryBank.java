package dev.crib.feature.importer;

import static dev.crib.feature.importer.ImportSource.markdown;
import static dev.crib.feature.importer.ImportedNote.ARCHIVED;
import static dev.crib.feature.importer.ImportedNote.note;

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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads memory-bank: a project's MEMORY.md with its overlays, continuation, snapshots and archive, and the global file.
 */
final class MemoryBank {
    private static final Pattern OURS = Pattern.compile("(?m)^# (?:Project Memory|Memory [—-] )|^## Where We Left Off");

    private static final Pattern PLAIN = Pattern.compile(
            "(?:key |branch |branch-specific )?decisions|active work|current work|(?:user |code |coding )?preferences|tool choices|work style");

    private MemoryBank() {}

    static ImportSource read(List<Path> folders) {
        var source = new ImportSource("memory-bank");
        for (Path folder : folders) {
            source.page(
                    folder.resolve("GLOBAL-MEMORY.md"),
                    page -> notes(page, Kind.PREFERENCE).map(ImportedNote::global));
            // Many tools write a MEMORY.md.
            if (!OURS.matcher(Io.text(folder.resolve("MEMORY.md"))).find()
                    && !Files.isDirectory(folder.resolve(".memory/branches"))) continue;
            BiConsumer<Path, Function<SourcePage, Stream<FrontMatter>>> read = (file, parser) ->
                    source.page(file, page -> parser.apply(page).map(note -> ImportedNote.in(folder, note)));
            read.accept(
                    folder.resolve("CONTINUATION.md"),
                    page -> Stream.of(whole(page, Kind.HANDOFF).with(Keys.CONTINUATION, true)));
            read.accept(
                    folder.resolve("MEMORY-ARCHIVE.md"),
                    page -> Stream.of(whole(page, Kind.REPORT).with(Keys.STATUS, ARCHIVED)));
            for (Path file : markdown(folder))
                if (Io.name(file).matches("MEMORY(-.*)?\\.md")) read.accept(file, page -> notes(page, Kind.FACT));
            for (Path file : markdown(folder.resolve(".memory/snapshots")))
                read.accept(file, page -> Stream.of(whole(page, Kind.REPORT)));
            for (Path file : markdown(folder.resolve(".memory/branches"))) read.accept(file, MemoryBank::overlay);
        }
        return source;
    }

    private static Stream<FrontMatter> overlay(SourcePage page) {
        String branch = page.heading().replaceFirst("^Branch:\\s*", "");
        return notes(page, Kind.FACT).map(note -> note.with(Keys.BRANCH, branch).with(ImportedNote.OVERLAY, true));
    }

    private static Stream<FrontMatter> notes(SourcePage page, Kind usual) {
        var blockers = new ArrayList<>(SourcePage.entries(page.section("Blockers")));
        blockers.addAll(SourcePage.entries(page.field("Blocked by")));
        Instant updated = page.date(page.field("Last updated|Updated|Created"));
        Body state = new Body("")
                .withSection("Task", page.field("Current task|Working on"))
                .withSection("Status", page.field("Status"))
                .withSection("Next", page.field("Next immediate step|Next"))
                .withItems(Body.BLOCKERS, blockers)
                .withItems(Body.QUESTIONS, SourcePage.entries(page.field("Open question")));
        return Stream.concat(
                Stream.of(note(Kind.STATE, "Where we left off", state.text(), updated)),
                page.sections().stream().flatMap(section -> notes(page, section, usual, updated)));
    }

    /**
     * A heading is left out of its entries only if it is one of the tool's own, and says no more than their kind does.
     */
    private static Stream<FrontMatter> notes(SourcePage page, Body.Section section, Kind usual, Instant updated) {
        String heading = Text.lower(section.heading());
        if (heading.matches("where we left off|blockers")) return Stream.empty();
        Optional<Kind> listed = listedUnder(heading);
        if (listed.isEmpty()) {
            Kind kind = heading.matches("completed|session log") ? Kind.REPORT : usual;
            FrontMatter note = note(kind, section.heading(), section.content(), updated);
            return Stream.of(note.with(ImportedNote.PROFILE, heading.equals("user profile")));
        }
        String above = heading.equals("things i never want")
                ? "Never wanted: "
                : PLAIN.matcher(heading).matches() ? "" : section.heading() + ": ";
        return SourcePage.entries(section.content()).stream().map(entry -> {
            String text = above + entry.replaceFirst("^\\[[ xX]] |^[\\d-]{10} — ", "");
            Instant date = page.date(Text.clip(entry, 20), updated.toString());
            boolean done = listed.get() == Kind.TODO && Text.lower(entry).startsWith("[x]");
            return note(listed.get(), "", text, date).with(Keys.STATUS, done ? Note.DONE : "");
        });
    }

    /** The kind of each entry under a heading; empty if its section is no list. */
    private static Optional<Kind> listedUnder(String heading) {
        Predicate<String> is = names -> heading.matches("(?:" + names + ")(?: › .*)?");
        if (is.test("[^›]*preferences|tool choices|patterns i always use|work style"))
            return Optional.of(Kind.PREFERENCE);
        if (is.test("[^›]*decisions")) return Optional.of(Kind.DECISION);
        if (is.test("active work|current work|merge checklist")) return Optional.of(Kind.TODO);
        return is.test("things i never want") ? Optional.of(Kind.RULE) : Optional.empty();
    }

    private static FrontMatter whole(SourcePage page, Kind kind) {
        return page.asNote(kind, page.field("Created"));
    }
}
