package dev.crib.feature.context;

import static dev.crib.memory.search.Filter.Mark.FOR_SUBAGENTS;
import static dev.crib.memory.search.Filter.Mark.ON_BRANCH;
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
import dev.crib.feature.context.Budget.Size;
import dev.crib.feature.context.Message.Item;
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
        List<Note> pending = memory.handoffs();
        var recap = new Recap(memory, context, session, size());
        List<Section> sections = List.of(
                continuation(pending),
                me(),
                handoffs(pending),
                stated(),
                compacted.map(recap::thisSession).orElseGet(recap::earlierSessions),
                since(),
                todos(),
                notes(),
                lessons(),
                new Section("For the user, when it suits:", 0.15, lines(reminders.stream(), "reminder")));
        return Budget.fit(header, sections, tokens);
    }

    private Size size() {
        return new Size(config.number(Setting.BRIEFING_TOKENS));
    }

    /** The newest one for this branch. It comes first, and whole. */
    private Section continuation(List<Note> pending) {
        Stream<Entry> newest = pending.stream()
                .filter(note -> note.get(Keys.CONTINUATION) && memory.isForThisBranch(note) && compacted.isEmpty())
                .limit(1)
                .filter(not(context::holds))
                .map(note -> size().clip(note.label() + "\n  " + Text.quote(note.text()), 0.6)
                        .transform(text -> new Entry(Item.of(note, "continuation"), text, text)));
        return new Section("Continue from here:", 0.75, newest.toList());
    }

    private Section stated() {
        WorkState state = memory.state();
        String text = String.join("\n", state.lines(state.stated()));
        Stream<Note> note = state.note().filter(_ -> !text.isEmpty()).stream();
        List<Entry> entries = entries(note, "stated work", _ -> Text.quote(text), 0.18, 0.3);
        return new Section("As stated for this work:", 0.25, entries);
    }

    private Section since() {
        Stream<String> changes = compacted.isPresent() ? Stream.empty() : drift.summary().stream();
        Stream<Reminder> lines = changes.map(line -> new Reminder("since-" + Ids.hash(line), line));
        return new Section("Since the last session:", 0.2, lines(lines, "the repository changed"));
    }

    private Section me() {
        var entries = new ArrayList<Entry>();
        var concise = new Reminder("concise", "Wants short replies: the result first, with no preamble.");
        if (config.isOn(Setting.CONCISE)) entries.addAll(lines(Stream.of(concise), "concise mode"));
        for (Note note : memory.catalog().notes(memory.anyBranch().id(NoteId.ME), 1)) {
            if (context.holds(note) || note.text().isEmpty()) continue;
            String text = Text.quote(note.text().replaceFirst("^(# .*\n)?\\s*(- )?", ""));
            entries.add(entry(note, "me.md", "[me] " + text, 0.18, 0.5));
        }
        return new Section("About the user:", 0.3, entries);
    }

    private Section handoffs(List<Note> pending) {
        List<Note> news = pending.stream()
                .filter(note -> !note.get(Keys.CONTINUATION) && !context.holds(note) && !note.isFrom(session))
                .sorted(comparing(note -> !memory.isForThisBranch(note)))
                .toList();
        List<Entry> entries = news.stream().limit(10).map(this::handoff).toList();
        String heading = "Pending handoffs (`crib handoff --close ID` when one is done):";
        return new Section(heading, "handoff", 0.35, entries, news.size());
    }

    private Entry handoff(Note note) {
        String full = memory.isForThisBranch(note)
                ? size().clip(note.label() + " " + Text.quote(note.gist()), 0.45)
                : note.pointer();
        return new Entry(Item.of(note, "handoff"), note.pointer(), full);
    }

    private Section todos() {
        Filter open = Memory.withOpenTodos(memory.here());
        List<Note> newest = memory.catalog().notes(open, 8);
        Function<Note, String> text = note -> Text.oneLine(String.join("; ", note.openTodos()));
        List<Entry> entries = entries(newest.stream(), "open todo", text, 0.06, 0.12);
        int total = entries.isEmpty() ? 0 : memory.catalog().count(open) - newest.size() + entries.size();
        return new Section("Open todos:", "todo", 0.15, entries, total);
    }

    private Section notes() {
        Filter knowledge = memory.knowledge().without(FOR_SUBAGENTS);
        List<Note> onBranch = memory.trusted(knowledge.with(ON_BRANCH), CONSIDERED);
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
                .limit(size().tokens() / 20);
        List<Entry> entries = entries(best, "top note", note -> note.line(1000), 0.1, 0.2);
        int total = context.isEmpty() ? memory.catalog().count(knowledge) : 0;
        return new Section("Notes:", "note", 0.25, entries, total);
    }

    private Section lessons() {
        Stream<Note> fixed = memory.recurringMistakes().stream()
                .filter(note -> note.content().has(Keys.SIGNATURE) && !note.get(Keys.UNFIXED))
                .filter(note -> Hints.mayAdvise(memory, note))
                .limit(3);
        List<Entry> entries = entries(fixed, "a recurring mistake", note -> note.line(1000), 0.11, 0.16);
        return new Section("Mistakes that keep coming back:", 0.15, entries);
    }

    private double rank(Note note) {
        double fresh = 1 + 0.2 / (1 + Dates.daysBetween(note.updated(), memory.now()) / 14);
        return memory.confidence().of(note)
                * IMPORTANCE.getOrDefault(note.kind(), 1.0)
                * fresh
                * NEARNESS.get(memory.distance(note));
    }

    private List<Entry> lines(Stream<Reminder> lines, String why) {
        return lines.map(line ->
                        new Entry(new Item(line.subject(), Ids.hash(line.text()), why), line.text(), line.text()))
                .filter(entry -> !context.holds(entry.item()))
                .toList();
    }

    private List<Entry> entries(
            Stream<Note> notes, String why, Function<Note, String> text, double brief, double full) {
        return notes.filter(not(context::holds))
                .map(note -> entry(note, why, note.label() + " " + text.apply(note), brief, full))
                .toList();
    }

    /** {@code brief} and {@code full} are shares of the briefing. */
    private Entry entry(Note note, String why, String text, double brief, double full) {
        String aside = Text.clip(drift.aside(note), 160);
        return new Entry(
                Item.of(note, why),
                Text.clipToTokens(text, Math.clamp(size().of(brief), 20, 200)) + aside,
                Text.clipToTokens(text, Math.max(size().of(full), 20)) + aside);
    }
}
