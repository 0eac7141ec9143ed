package dev.crib.app;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.crib.agent.AgentFiles;
import dev.crib.base.system.Finding;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Tidy;
import dev.crib.memory.search.Drift;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks of what a project remembers. */
record MemoryChecks(Memory memory, Drift drift, Tidy tidy, AgentFiles.MemoryIndex index, int briefingTokens) {
    private static final double NEARLY = 0.85;
    private static final int IDLE_DAYS = 30;

    Stream<Finding> run() {
        List<Note> notes =
                memory.catalog().notes(memory.anyBranch().kinds(EnumSet.complementOf(EnumSet.of(Kind.SESSION))));
        return Stream.of(
                        capacity(notes),
                        links(notes),
                        orphans(notes),
                        duplicates(notes),
                        stale(notes),
                        branches(notes),
                        unreadable(notes))
                .flatMap(Function.identity());
    }

    private Stream<Finding> capacity(List<Note> notes) {
        Stream<Finding> full = notes.stream()
                .filter(note -> isIndex(note)
                        && (note.text().lines().count() > NEARLY * index.lines()
                                || note.text().length() > NEARLY * index.characters()))
                .map(note -> Finding.of(
                        "capacity",
                        String.format(
                                Locale.ROOT,
                                "%s has %d lines; Claude Code loads only %d, or %,d characters",
                                note.path(),
                                note.text().lines().count(),
                                index.lines(),
                                index.characters()),
                        "move detail into topic files"));
        return Stream.concat(
                full,
                notes.stream()
                        .filter(note -> note.location().isMe()
                                && briefingTokens > 0
                                && Text.tokens(note.text()) > briefingTokens / 2)
                        .map(me -> Finding.of(
                                "capacity",
                                "me.md is cut short in the briefing",
                                "shorten " + me.path() + ", or raise briefing.tokens")));
    }

    private Stream<Finding> links(List<Note> notes) {
        return notes.stream()
                .flatMap(note -> note.links().stream()
                        .filter(target -> !Files.exists(note.path().resolveSibling(target))
                                && !Files.exists(memory.place().root().resolve(target)))
                        .map(target -> Finding.of(
                                "link",
                                note.id() + " links to " + target + ", which does not exist",
                                "edit " + note.path())));
    }

    private Stream<Finding> orphans(List<Note> notes) {
        Set<Path> linked = notes.stream()
                .filter(note -> note.isForeign())
                .flatMap(note -> note.links().stream()
                        .map(target -> note.path().resolveSibling(target).normalize()))
                .collect(toSet());
        Stream<Finding> unlisted = notes.stream()
                .filter(note -> note.isForeign() && !isIndex(note) && !linked.contains(note.path()))
                .map(note -> Finding.of(
                        "orphan",
                        note.path() + " is not in " + index.name() + ", so Claude Code does not know of it",
                        "add a line for it there"));
        return Stream.concat(
                unlisted,
                Conversation.files(tidy.store().folder(memory.place().project())).stream()
                        .filter(file -> !memory.catalog().holds(new NoteId(Io.stem(file))))
                        .map(file ->
                                Finding.of("orphan", file + " has no session record", "crib backfill, or delete it")));
    }

    private Stream<Finding> duplicates(List<Note> notes) {

        Stream<Finding> ids = notes.stream().collect(groupingBy(Note::id)).values().stream()
                .filter(same -> same.size() > 1)
                .map(same -> Finding.fixable(
                        "duplicate",
                        same.size() + " files have the id " + same.getFirst().id(),
                        () -> same.stream()
                                .sorted(comparing(note -> Io.modified(note.path())))
                                .skip(1)
                                .filter(note -> !note.isForeign())
                                .forEach(note -> tidy.store()
                                        .change(tx ->
                                                tx.update(note, content -> content.with(Keys.ID, Ids.random()))))));
        return Stream.concat(
                ids,
                tidy.plan(memory.catalog(), memory.anyBranch(), true).stream()
                        .filter(step -> step.other().isPresent() || step.action() == Tidy.Action.COMPACT)
                        .map(step -> {
                            String check = step.other().isPresent() ? "duplicate" : "capacity";
                            String problem = step.note().id() + " is " + step.reason();
                            return step.lossless()
                                    ? Finding.fixable(check, problem, () -> tidy.perform(step))
                                    : Finding.of(check, problem, "crib tidy");
                        }));
    }

    private Stream<Finding> stale(List<Note> notes) {
        Confidence confidence = memory.confidence();
        return Stream.concat(
                drift.flags().entrySet().stream()
                        .map(flag -> Finding.of(
                                "stale",
                                flag.getKey() + ": " + String.join("; ", flag.getValue()),
                                "crib save --id " + flag.getKey() + " TEXT, or crib forget " + flag.getKey())),
                notes.stream()
                        .filter(note -> !note.isForeign() && !note.isCandidate() && !confidence.isTrusted(note))
                        .map(note -> Finding.of(
                                "stale",
                                note.id() + " has confidence " + confidence.of(note) + ": " + note.title(),
                                "crib reinforce " + note.id() + ", or crib forget " + note.id())));
    }

    private Stream<Finding> branches(List<Note> notes) {
        return notes.stream()
                .filter(note -> !note.location().overlay().isEmpty())
                .collect(groupingBy(Note::branch))
                .entrySet()
                .stream()
                .filter(branch -> Stream.concat(
                                branch.getValue().stream(),
                                memory.catalog().notes(memory.project().branches(Set.of(branch.getKey())), 1).stream())
                        .allMatch(note -> Dates.daysBetween(note.updated(), memory.now()) > IDLE_DAYS))
                .map(branch -> Finding.of(
                        "branch",
                        branch.getKey() + " has been idle for over " + IDLE_DAYS + " days, with "
                                + Text.count(branch.getValue().size(), "note"),
                        "crib list --branch " + branch.getKey() + ", then forget them"));
    }

    private static Stream<Finding> unreadable(List<Note> notes) {
        return notes.stream()
                .flatMap(note -> note.faults().stream()
                        .map(fault -> Finding.of("unreadable", note.id() + ": " + fault, "edit " + note.path())));
    }

    private boolean isIndex(Note note) {
        return note.isForeign() && note.location().name().equals(index.name());
    }
}
