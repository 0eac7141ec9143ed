package dev.crib.feature.context;

import static java.util.Comparator.comparing;

import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Budget.Entry;
import dev.crib.feature.context.Budget.Section;
import dev.crib.feature.notes.Handoffs;
import dev.crib.feature.notes.Todos;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.WorkState;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Projects;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses what a new context should know: where work left off, what is pending, and the notes that matter most. */
public final class Briefing {
    private static final int CONSIDERED = 40;
    private static final Map<Kind, Double> IMPORTANCE =
            Map.of(Kind.RULE, 1.6, Kind.CORRECTION, 1.4, Kind.PREFERENCE, 1.4, Kind.DECISION, 1.2);

    private final Catalog catalog;
    private final Confidence confidence;
    private final Request request;
    private final Filter visible;
    private final String branch;

    private Briefing(Catalog catalog, Confidence confidence, Request request) {
        this.catalog = catalog;
        this.confidence = confidence;
        this.request = request;
        this.branch = request.site().branch();
        this.visible = Filter.LIVE.scopes(request.site().scopes()).overlay(branch);
    }

    public static Message write(Catalog catalog, Confidence confidence, Request request) {
        return request.tokens() == 0 ? Message.NONE : new Briefing(catalog, confidence, request).write();
    }

    private Message write() {
        String header = "Crib's memory of " + Projects.nameOf(request.site().project())
                + (branch.isEmpty() ? "" : ", branch " + Text.line(branch, 60))
                + ". `crib show ID` gives an item in full.";
        Section work = new Recap(catalog, request, visible, branch).section();
        return Budget.fit(
                header,
                List.of(
                        continuation(),
                        me(),
                        handoffs(),
                        stated(),
                        work,
                        since(),
                        todos(),
                        notes(),
                        lessons(),
                        reminders()),
                request.tokens());
    }

    /** The newest one for this branch. It comes first, and whole. */
    private Section continuation() {
        return new Section(
                "Continue from here:",
                0.75,
                Handoffs.pending(catalog, request.site()).stream()
                        .filter(note -> Handoffs.isContinuation(note)
                                && Handoffs.isForBranch(note, branch)
                                && request.own().isEmpty())
                        .limit(1)
                        .filter(request::isNew)
                        .map(note -> Text.clipToTokens(
                                        Message.label(note) + "\n  "
                                                + Message.quote(note.content().body()),
                                        request.share(0.6))
                                .transform(text -> new Entry(Message.Item.of(note, "continuation"), text, text)))
                        .toList());
    }

    private Section stated() {
        WorkState state = request.state();
        String text = String.join("\n", state.lines(state.stated()));
        return new Section(
                "As stated for this work:",
                0.25,
                state
                        .note()
                        .filter(note -> !text.isEmpty() && request.isNew(note))
                        .map(note ->
                                entry(note, "stated work", Message.label(note) + " " + Message.quote(text), 0.18, 0.3))
                        .stream()
                        .toList());
    }

    private Section since() {
        return new Section(
                "Since the last session:",
                0.2,
                lines(
                        request.own().isPresent()
                                ? Stream.empty()
                                : request.survey().summary().stream()
                                        .map(line -> new Reminder("since-" + Ids.hash(line), line)),
                        "the repository changed"));
    }

    private List<Entry> lines(Stream<Reminder> lines, String why) {
        return lines.map(line -> new Entry(
                        new Message.Item(line.subject(), Ids.hash(line.text()), why), line.text(), line.text()))
                .filter(entry -> !entry.item()
                        .version()
                        .equals(request.known().get(entry.item().id())))
                .toList();
    }

    private Section me() {
        Stream<Entry> profile = catalog.notes(visible.ids(Set.of("me")), 1).stream()
                .filter(note -> request.isNew(note) && !note.content().body().isEmpty())
                .map(note -> entry(
                        note,
                        "me.md",
                        "[me] " + Message.quote(note.content().body().replaceFirst("^(# .*\n)?\\s*(- )?", "")),
                        0.18,
                        0.5));
        List<Entry> concise = lines(
                Stream.of(new Reminder("concise", "Wants short replies: the result first, with no preamble."))
                        .filter(_ -> request.concise()),
                "concise mode");
        return new Section(
                "About the user:", 0.3, Stream.concat(concise.stream(), profile).toList());
    }

    private Section handoffs() {
        List<Note> pending = Handoffs.pending(catalog, request.site()).stream()
                .filter(note -> !Handoffs.isContinuation(note)
                        && request.isNew(note)
                        && (request.session().isEmpty() || !note.session().equals(request.session())))
                .sorted(comparing(note -> !Handoffs.isForBranch(note, branch)))
                .toList();
        return new Section(
                "Pending handoffs (`crib handoff --close ID` when one is done):",
                "handoff",
                0.35,
                pending.stream()
                        .limit(10)
                        .map(note -> {
                            String pointer = Handoffs.pointer(note);
                            String full = Text.clipToTokens(
                                    Message.label(note) + " " + Message.quote(note.gist()), request.share(0.45));
                            return new Entry(
                                    Message.Item.of(note, "handoff"),
                                    pointer,
                                    Handoffs.isForBranch(note, branch) ? full : pointer);
                        })
                        .toList(),
                pending.size());
    }

    private Section todos() {
        Filter open = visible.kinds(Todos.KINDS).marked(Filter.Mark.OPEN_TODO);
        List<Note> newest = catalog.notes(open, 8);
        List<Entry> entries = newest.stream()
                .filter(request::isNew)
                .map(note -> entry(
                        note,
                        "open todo",
                        Message.label(note) + " " + Text.oneLine(String.join("; ", note.openTodos())),
                        0.06,
                        0.12))
                .toList();
        return new Section(
                "Open todos:",
                "todo",
                0.15,
                entries,
                entries.isEmpty() ? 0 : catalog.count(open) - newest.size() + entries.size());
    }

    private Section notes() {
        Filter knowledge = visible.kinds(Kind.KNOWLEDGE).marked(Filter.Mark.BRIEFABLE);
        List<Note> overlaid = catalog.notes(knowledge.marked(Filter.Mark.IN_OVERLAY), CONSIDERED);
        // The newest of each importance, and any that feedback has touched, hold every note that can rank at the top.
        List<Entry> entries = Stream.of(
                        knowledge.kinds(IMPORTANCE.keySet()),
                        knowledge.kind(Kind.RULE),
                        knowledge,
                        knowledge.ids(confidence.mostOften(
                                Set.of(Feedback.Signal.REINFORCED, Feedback.Signal.MISSED), CONSIDERED)))
                .flatMap(filter -> catalog.notes(filter, CONSIDERED).stream())
                .filter(distinctIds())
                .filter(confidence::isTrusted)
                .filter(note -> overlaid.stream()
                        .noneMatch(narrower ->
                                !narrower.equals(note) && narrower.title().equalsIgnoreCase(note.title())))
                .map(note -> Map.entry(note, rank(note)))
                .sorted(Map.Entry.<Note, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .limit(request.tokens() / 20)
                .filter(request::isNew)
                .map(note -> entry(
                        note,
                        "top note",
                        Message.label(note) + " "
                                + Text.line(note.kind() == Kind.LESSON ? Hints.advice(note) : note.lead(), 1000),
                        0.1,
                        0.2))
                .toList();
        return new Section("Notes:", "note", 0.25, entries, request.known().isEmpty() ? catalog.count(knowledge) : 0);
    }

    private Section lessons() {
        return new Section(
                "Mistakes that keep coming back:",
                0.15,
                request.recurring().stream()
                        .filter(note -> !note.content().text("signature").isEmpty()
                                && !note.content().flag("unfixed"))
                        .limit(3)
                        .filter(request::isNew)
                        .map(note -> entry(
                                note,
                                "a recurring mistake",
                                Message.label(note) + " " + Text.oneLine(Hints.advice(note)),
                                0.11,
                                0.16))
                        .toList());
    }

    private Section reminders() {
        return new Section("For the user, when it suits:", 0.15, lines(request.reminders().stream(), "reminder"));
    }

    /** The narrower scope wins a tie, and so does the newer note. */
    private double rank(Note note) {
        double fresh = 1 + 0.2 / (1 + Dates.daysSince(note.updated()) / 14);
        return confidence.of(note)
                * IMPORTANCE.getOrDefault(note.kind(), 1.0)
                * fresh
                * (note.scope().equals(NoteLocation.GLOBAL)
                        ? 0.95
                        : note.place().overlay().isEmpty() ? 1 : 1.2);
    }

    private Entry entry(Note note, String why, String text, double brief, double full) {
        String aside = Text.clip(request.survey().aside(note), 160);
        return new Entry(
                Message.Item.of(note, why),
                Text.clipToTokens(text, Math.clamp(request.share(brief), 20, 200)) + aside,
                Text.clipToTokens(text, Math.max(request.share(full), 20)) + aside);
    }

    static Predicate<Note> distinctIds() {
        var seen = new HashSet<String>();
        return note -> seen.add(note.id());
    }
}
