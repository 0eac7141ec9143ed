package dev.crib.app;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;

import dev.crib.agent.AgentFiles;
import dev.crib.base.system.Finding;
import dev.crib.base.system.Io;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.feature.notes.Tidy;
import dev.crib.memory.search.Drift;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Mentions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Checks of what a project remembers. They add to {@code findings}. */
record MemoryChecks(
        Memory memory,
        Drift drift,
        Tidy tidy,
        AgentFiles.MemoryIndex index,
        int briefingTokens,
        List<Finding> findings) {
    private static final double NEARLY = 0.85;
    private static final int IDLE_DAYS = 30;

    void run() {
        Filter allButSessions = memory.anyBranch().kinds(EnumSet.complementOf(EnumSet.of(Kind.SESSION)));
        List<Note> notes = memory.catalog().notes(allButSessions);
        notes.stream().filter(this::isIndex).forEach(this::indexCapacity);
        notes.stream().filter(note -> note.isProfile()).forEach(this::profileCapacity);
        notes.forEach(this::links);
        orphans(notes.stream().filter(Note::isForeign).toList());
        notes.stream().collect(groupingBy(Note::id)).forEach(this::sharedId);
        tidy.plan(memory.catalog(), memory.anyBranch(), true).forEach(this::untidy);
        drift.flags().forEach(this::drifted);
        notes.forEach(this::doubted);
        notes.stream()
                .filter(note -> !note.overlay().isEmpty())
                .collect(groupingBy(Note::branch))
                .forEach(this::idleBranch);
        notes.forEach(this::unreadable);
    }

    private void indexCapacity(Note note) {
        long lines = note.text().lines().count();
        if (lines <= NEARLY * index.lines() && note.text().length() <= NEARLY * index.characters()) return;
        String limit = String.format(Locale.ROOT, "%d, or %,d characters", index.lines(), index.characters());
        report(
                "capacity",
                note.path() + " has " + lines + " lines; Claude Code loads only " + limit,
                "move detail into topic files");
    }

    private void profileCapacity(Note me) {
        if (briefingTokens > 0 && Text.tokens(me.text()) > briefingTokens / 2)
            report(
                    "capacity",
                    "me.md is cut short in the briefing",
                    "shorten " + me.path() + ", or raise briefing.tokens");
    }

    private void links(Note note) {
        Path root = memory.place().root();
        for (String target : Mentions.links(note)) {
            if (!Files.exists(note.path().resolveSibling(target)) && !Files.exists(root.resolve(target)))
                report("link", note.id() + " links to " + target + ", which does not exist", "edit " + note.path());
        }
    }

    private void orphans(List<Note> foreign) {
        var linked = new HashSet<Path>();
        for (Note note : foreign) {
            for (String target : Mentions.links(note))
                linked.add(note.path().resolveSibling(target).normalize());
        }
        String unlisted = " is not in " + index.name() + ", so Claude Code does not know of it";
        for (Note note : foreign) {
            if (!isIndex(note) && !linked.contains(note.path()))
                report("orphan", note.path() + unlisted, "add a line for it there");
        }
        for (Path file : Conversation.files(tidy.store().folder(memory.place().project()))) {
            if (!memory.catalog().holds(new NoteId(Io.stem(file))))
                report("orphan", file + " has no session record", "crib backfill, or delete it");
        }
    }

    private void sharedId(NoteId id, List<Note> notes) {
        if (notes.size() == 1) return;
        Runnable renumber = () -> notes.stream()
                .sorted(comparing(note -> Io.modified(note.path())))
                .skip(1)
                .filter(not(Note::isForeign))
                .forEach(note ->
                        tidy.store().change(tx -> tx.update(note, content -> content.with(Keys.ID, Ids.random()))));
        findings.add(Finding.fixable("duplicate", notes.size() + " files have the id " + id, renumber));
    }

    private void untidy(Tidy.Step step) {
        if (step.other().isEmpty() && step.action() != Tidy.Action.COMPACT) return;
        String check = step.other().isPresent() ? "duplicate" : "capacity";
        String problem = step.note().id() + " is " + step.reason();
        if (step.lossless()) findings.add(Finding.fixable(check, problem, () -> tidy.perform(step)));
        else report(check, problem, "crib tidy");
    }

    private void drifted(NoteId id, List<String> flags) {
        report("stale", id + ": " + String.join("; ", flags), "crib save --id " + id + " TEXT, or crib forget " + id);
    }

    private void doubted(Note note) {
        if (note.isForeign() || note.isCandidate() || memory.confidence().isTrusted(note)) return;
        String problem = note.id() + " has confidence " + memory.confidence().of(note) + ": " + note.title();
        report("stale", problem, "crib reinforce " + note.id() + ", or crib forget " + note.id());
    }

    private void idleBranch(String branch, List<Note> notes) {
        List<Note> latest = memory.catalog().notes(memory.project().branches(Set.of(branch)), 1);
        Predicate<Note> idle = note -> Dates.daysBetween(note.updated(), memory.now()) > IDLE_DAYS;
        String problem =
                branch + " has been idle for over " + IDLE_DAYS + " days, with " + Text.count(notes.size(), "note");
        if (notes.stream().allMatch(idle) && latest.stream().allMatch(idle))
            report("branch", problem, "crib list --branch " + branch + ", then forget them");
    }

    private void unreadable(Note note) {
        note.faults().forEach(fault -> report("unreadable", note.id() + ": " + fault, "edit " + note.path()));
    }

    private void report(String check, String problem, String remedy) {
        findings.add(Finding.of(check, problem, remedy));
    }

    private boolean isIndex(Note note) {
        return note.isForeign() && note.location().name().equals(index.name());
    }
}
