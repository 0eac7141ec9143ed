package dev.crib.feature.context;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import dev.crib.agent.SessionId;
import dev.crib.base.system.Config;
import dev.crib.base.system.Setting;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Budget.Entry;
import dev.crib.feature.context.Budget.Section;
import dev.crib.memory.search.Drift;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.store.Feedback.Signal;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Summary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Chooses what a new context should know: where work left off, what is pending, and the notes that matter most.
 *
 * @param compacted after a compaction, what this session has come to so far
 */
public record Briefing(
        Memory memory,
        Drift drift,
        Config config,
        ContextState context,
        Optional<SessionId> session,
        Optional<Summary> compacted,
        List<Reminder> reminders) {
    private static final int CONSIDERED = 40;
    private static final Map<Kind, Double> IMPORTANCE =
            Map.of(Kind.RULE, 1.6, Kind.CORRECTION, 1.4, Kind.PREFERENCE, 1.4, Kind.DECISION, 1.2);

    /** By {@link Memory#distance}: the narrower scope wins a tie. */
    private static final List<Double> NEARNESS = List.of(1.2, 1.2, 1.0, 0.95);

    public Message write() {
        int tokens = config.number(Setting.BRIEFING_TOKENS);
        if (tokens == 0) return Message.NONE;
        String header = "Crib's memory of " + memory.place().project().name()
                + (memory.branch().isEmpty() ? "" : ", branch " + Text.line(memory.branch(), 60))
                + ". `crib show ID` gives an item in full.";
        var size = new Budget.Size(tokens);
        List<Note> pending = memory.handoffs();
        var recap = new Recap(memory, context, session, size);
        return Budget.fit(
                header,
                List.of(
                        continuation(pending, size),
                        me(size),
                        handoffs(pending, size),
                        stated(size),
                        compacted.map(recap::thisSession).orElseGet(recap::earlierSessions),
                        since(),
                        todos(size),
                        notes(size),
                        lessons(size),
                        new Section("For the user, when it suits:", 0.15, lines(reminders.stream(), "reminder"))),
                tokens);
    }

    /** The newest one for this branch. It comes first, and whole. */
    private Section continuation(List<Note> pending, Budget.Size size) {
        return new Section(
                "Continue from here:",
                0.75,
                pending.stream()
                        .filter(note ->
                                note.get(Keys.CONTINUATION) && memory.isForThisBranch(note) && compacted.isEmpty())
                        .limit(1)
                        .filter(not(context::holds))
                        .map(note -> size.clip(note.label() + "\n  " + Text.quote(note.text()), 0.6)
                                .transform(text -> new Entry(Message.Item.of(note, "continuation"), text, text)))
                        .toList());
    }

    private Section stated(Budget.Size size) {
        WorkState state = memory.state();
        String text = String.join("\n", state.lines(state.stated()));
        return new Section(
                "As stated for this work:",
                0.25,
                entries(
                        state.note().filter(_ -> !text.isEmpty()).stream(),
                        "stated work",
                        _ -> Text.quote(text),
                        size.of(0.18),
                        size.of(0.3)));
    }

    private Section since() {
        Stream<String> changes = compacted.isPresent() ? Stream.empty() : drift.summary().stream();
        return new Section(
                "Since the last session:",
                0.2,
                lines(changes.map(line -> new Reminder("since-" + Ids.hash(line), line)), "the repository changed"));
    }

    private Section me(Budget.Size size) {
        var entries = new ArrayList<Entry>();
        if (config.isOn(Setting.CONCISE))
            entries.addAll(lines(
                    Stream.of(new Reminder("concise", "Wants short replies: the result first, with no preamble.")),
                    "concise mode"));
        memory.catalog()
                .newest(memory.anyBranch().id(NoteId.ME))
                .filter(note -> !context.holds(note) && !note.text().isEmpty())
                .ifPresent(note -> entries.add(entry(
                        note,
                        "me.md",
                        "[me] " + Text.quote(note.text().replaceFirst("^(# .*\n)?\\s*(- )?", "")),
                        size.of(0.18),
                        size.of(0.5))));
        return new Section("About the user:", 0.3, entries);
    }

    private Section handoffs(List<Note> pending, Budget.Size size) {
        List<Note> news = pending.stream()
                .filter(note -> !note.get(Keys.CONTINUATION) && !context.holds(note) && !note.isFrom(session))
                .sorted(comparing(note -> !memory.isForThisBranch(note)))
                .toList();
        return new Section(
                "Pending handoffs (`crib handoff --close ID` when one is done):",
                "handoff",
                0.35,
                news.stream()
                        .limit(10)
                        .map(note -> new Entry(
                                Message.Item.of(note, "handoff"),
                                note.pointer(),
                                memory.isForThisBranch(note)
                                        ? size.clip(note.label() + " " + Text.quote(note.gist()), 0.45)
                                        : note.pointer()))
                        .toList(),
                news.size());
    }

    private Section todos(Budget.Size size) {
        Filter open = Memory.withOpenTodos(memory.here());
        List<Note> newest = memory.catalog().notes(open, 8);
        List<Entry> entries = entries(
                newest.stream(),
                "open todo",
                note -> Text.oneLine(String.join("; ", note.openTodos())),
                size.of(0.06),
                size.of(0.12));
        return new Section(
                "Open todos:",
                "todo",
                0.15,
                entries,
                entries.isEmpty() ? 0 : memory.catalog().count(open) - newest.size() + entries.size());
    }

    private Section notes(Budget.Size size) {
        Filter knowledge = memory.knowledge().without(Filter.Mark.FOR_SUBAGENTS);
        List<Note> onBranch = memory.trusted(knowledge.with(Filter.Mark.ON_BRANCH), CONSIDERED);
        var seen = new HashSet<NoteId>();
        // The newest of each importance, and any that feedback has touched, hold every note that can rank at the top.
        Stream<Note> best = Stream.of(
                        knowledge.kinds(IMPORTANCE.keySet()),
                        knowledge.kind(Kind.RULE),
                        knowledge,
                        memory.mostOften(knowledge, Signal.REINFORCED, Signal.MISSED))
                .flatMap(filter -> memory.trusted(filter, CONSIDERED).stream())
                .filter(note -> seen.add(note.id()))
                .filter(note -> onBranch.stream()
                        .noneMatch(nearer -> nearer.title().equalsIgnoreCase(note.title())
                                && memory.distance(nearer) < memory.distance(note)))
                .map(note -> Map.entry(note, rank(note)))
                .sorted(Map.Entry.<Note, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .limit(size.tokens() / 20);
        return new Section(
                "Notes:",
                "note",
                0.25,
                entries(best, "top note", note -> note.line(1000), size.of(0.1), size.of(0.2)),
                context.isEmpty() ? memory.catalog().count(knowledge) : 0);
    }

    private Section lessons(Budget.Size size) {
        Stream<Note> fixed = memory.recurringMistakes().stream()
                .filter(note -> note.content().has(Keys.SIGNATURE) && !note.get(Keys.UNFIXED))
                .limit(3);
        return new Section(
                "Mistakes that keep coming back:",
                0.15,
                entries(fixed, "a recurring mistake", note -> note.line(1000), size.of(0.11), size.of(0.16)));
    }

    private double rank(Note note) {
        double fresh = 1 + 0.2 / (1 + Dates.daysBetween(note.updated(), memory.now()) / 14);
        return memory.confidence().of(note)
                * IMPORTANCE.getOrDefault(note.kind(), 1.0)
                * fresh
                * NEARNESS.get(memory.distance(note));
    }

    private List<Entry> lines(Stream<Reminder> lines, String why) {
        return lines.map(line -> new Entry(
                        new Message.Item(line.subject(), Ids.hash(line.text()), why), line.text(), line.text()))
                .filter(entry -> !context.holds(entry.item()))
                .toList();
    }

    private List<Entry> entries(Stream<Note> notes, String why, Function<Note, String> text, int brief, int full) {
        return notes.filter(not(context::holds))
                .map(note -> entry(note, why, note.label() + " " + text.apply(note), brief, full))
                .toList();
    }

    private Entry entry(Note note, String why, String text, int brief, int full) {
        String aside = Text.clip(drift.aside(note), 160);
        return new Entry(
                Message.Item.of(note, why),
                Text.clipToTokens(text, Math.clamp(brief, 20, 200)) + aside,
                Text.clipToTokens(text, Math.max(full, 20)) + aside);
    }
}
