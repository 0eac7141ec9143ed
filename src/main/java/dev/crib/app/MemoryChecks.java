package dev.crib.app;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.crib.base.system.Io;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Drift;
import dev.crib.feature.notes.Tidy;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks of what a project remembers. */
public record MemoryChecks(Crib crib, Workplace site, Catalog catalog, Drift survey) {
    private static final int INDEX_LINES = 200;
    private static final int INDEX_CHARACTERS = 25_000;
    private static final double NEARLY = 0.85;
    private static final int IDLE_DAYS = 30;

    public Stream<Finding> run() {
        List<Note> notes =
                catalog.notes(Filter.LIVE.scopes(site.scopes()).kinds(EnumSet.complementOf(EnumSet.of(Kind.SESSION))));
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
        Stream<Finding> index = notes.stream().filter(MemoryChecks::isIndex).flatMap(note -> {
            long lines = note.content().body().lines().count();
            boolean full = lines > NEARLY * INDEX_LINES || note.content().body().length() > NEARLY * INDEX_CHARACTERS;
            return full
                    ? Stream.of(Finding.of(
                            "capacity",
                            note.path() + " has " + lines + " lines; Claude Code loads only 200, or 25,000 characters",
                            "move detail into topic files"))
                    : Stream.empty();
        });
        int budget = crib.config().number(Setting.BRIEFING_TOKENS);
        return Stream.concat(
                index,
                notes.stream()
                        .filter(note -> note.place().isMe()
                                && budget > 0
                                && Text.tokens(note.content().body()) > budget / 2)
                        .map(me -> Finding.of(
                                "capacity",
                                "me.md is cut short in the briefing",
                                "shorten " + me.path() + ", or raise briefing.tokens")));
    }

    private Stream<Finding> links(List<Note> notes) {
        return notes.stream()
                .flatMap(note -> note.links().stream()
                        .filter(target -> !Files.exists(note.path().resolveSibling(target))
                                && !Files.exists(site.root().resolve(target)))
                        .map(target -> Finding.of(
                                "link",
                                note.id() + " links to " + target + ", which does not exist",
                                "edit " + note.path())));
    }

    private Stream<Finding> orphans(List<Note> notes) {
        Set<Path> linked = notes.stream()
                .filter(note -> note.place().foreign())
                .flatMap(note -> note.links().stream()
                        .map(target -> note.path().resolveSibling(target).normalize()))
                .collect(toSet());
        Stream<Finding> unlisted = notes.stream()
                .filter(note -> note.place().foreign() && !isIndex(note) && !linked.contains(note.path()))
                .map(note -> Finding.of(
                        "orphan",
                        note.path() + " is not in MEMORY.md, so Claude Code does not know of it",
                        "add a line for it there"));
        return Stream.concat(
                unlisted,
                Conversation.files(crib.store.folder(site.project())).stream()
                        .filter(file -> catalog.count(Filter.ANY.ids(Set.of(Io.stem(file)))) == 0)
                        .map(file ->
                                Finding.of("orphan", file + " has no session record", "crib backfill, or delete it")));
    }

    private Stream<Finding> duplicates(List<Note> notes) {
        var tidy = new Tidy(crib.store, crib.feedback);
        Stream<Finding> ids = notes.stream().collect(groupingBy(Note::id)).values().stream()
                .filter(same -> same.size() > 1)
                .map(same -> Finding.fixable(
                        "duplicate",
                        same.size() + " files have the id " + same.getFirst().id(),
                        () -> same.stream()
                                .sorted(comparing(note -> Io.modified(note.path())))
                                .skip(1)
                                .filter(note -> !note.place().foreign())
                                .forEach(
                                        note -> crib.store.update(note, content -> content.with("id", Ids.random())))));
        return Stream.concat(
                ids,
                tidy.plan(catalog, Filter.LIVE.scopes(site.scopes())).stream()
                        .filter(step -> step.action() == Tidy.Action.MERGE || step.action() == Tidy.Action.COMPACT)
                        .map(step -> {
                            String check = step.action() == Tidy.Action.MERGE ? "duplicate" : "capacity";
                            String problem = step.note().id() + " is " + step.reason();
                            return step.lossless()
                                    ? Finding.fixable(check, problem, () -> tidy.perform(step))
                                    : Finding.of(check, problem, "crib tidy");
                        }));
    }

    private Stream<Finding> stale(List<Note> notes) {
        Confidence confidence = crib.confidence();
        return Stream.concat(
                survey.flags().entrySet().stream()
                        .map(flag -> Finding.of(
                                "stale",
                                flag.getKey() + ": " + String.join("; ", flag.getValue()),
                                "crib save --id " + flag.getKey() + " TEXT, or crib forget " + flag.getKey())),
                notes.stream()
                        .filter(note -> !note.place().foreign() && !note.isCandidate() && !confidence.isTrusted(note))
                        .map(note -> Finding.of(
                                "stale",
                                note.id() + " has confidence " + confidence.of(note) + ": " + note.title(),
                                "crib reinforce " + note.id() + ", or crib forget " + note.id())));
    }

    private Stream<Finding> branches(List<Note> notes) {
        return notes.stream()
                .filter(note -> !note.place().overlay().isEmpty())
                .collect(groupingBy(Note::branch))
                .entrySet()
                .stream()
                .filter(branch -> Stream.concat(
                                branch.getValue().stream(),
                                catalog.notes(Filter.LIVE.scope(site.project()).branch(branch.getKey()), 1).stream())
                        .allMatch(note -> Dates.daysSince(note.updated()) > IDLE_DAYS))
                .map(branch -> Finding.of(
                        "branch",
                        branch.getKey() + " has been idle for over " + IDLE_DAYS + " days, with "
                                + Text.count(branch.getValue().size(), "note"),
                        "crib list --branch " + branch.getKey() + ", then forget them"));
    }

    private Stream<Finding> unreadable(List<Note> notes) {
        return Stream.concat(
                crib.problems.current().stream()
                        .map(problem -> Finding.of("problem", problem, "the log is " + crib.log.file())),
                notes.stream()
                        .flatMap(note -> note.faults().stream()
                                .map(fault ->
                                        Finding.of("unreadable", note.id() + ": " + fault, "edit " + note.path()))));
    }

    private static boolean isIndex(Note note) {
        return note.place().foreign() && note.place().name().equals("MEMORY.md");
    }
}
