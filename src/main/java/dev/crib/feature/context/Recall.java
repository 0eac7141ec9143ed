package dev.crib.feature.context;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.crib.agent.Injection;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Evidence;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Hit;
import dev.crib.memory.search.Question;
import dev.crib.memory.search.Search;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Workplace;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What a prompt brings to mind. It speaks only on strong evidence, because a wrong memory costs more than none. */
public final class Recall {
    private static final int BUDGET = 1200 - Injection.OVERHEAD;
    private static final int MOST = 3;
    private static final int CONSIDERED = 4;
    private static final int SESSIONS_IN_A_BRIEFING = 2;
    private static final String HEADER = "Earlier work that may bear on this (`crib show ID` gives more):";
    private static final Set<Kind> NOTES =
            EnumSet.complementOf(EnumSet.of(Kind.SESSION, Kind.HANDOFF, Kind.STATE, Kind.REPORT));

    private Recall() {}

    /** {@code known} gives the versions that the context already holds; {@code aside} says what has changed since a note. */
    public static Message forPrompt(
            Search search,
            Workplace site,
            String session,
            String prompt,
            Map<String, String> known,
            Function<Note, String> aside) {
        Filter filter = Filter.SEARCHABLE.scopes(site.scopes()).overlay(site.branch());
        List<Hit> hits = search
                .similar(
                        Redactor.redact(Text.clip(prompt, 4000)),
                        List.of(filter.kind(Kind.SESSION), filter.kinds(NOTES).marked(Filter.Mark.CONFIRMED)),
                        CONSIDERED)
                .stream()
                .filter(hit -> !(hit.note().kind() == Kind.SESSION
                                && hit.note().session().equals(session))
                        && search.confidence().isTrusted(hit.note())
                        && !hit.note().isDone())
                .toList();
        long recalled =
                Math.max(0, known.values().stream().filter(Shown.ANY::equals).count() - SESSIONS_IN_A_BRIEFING);
        // The best are chosen before what is known is left out, so that a repeated prompt does not dig up the next
        // best.
        List<Hit> chosen = Evidence.strong(hits, recalled).stream()
                .limit(MOST)
                .filter(hit ->
                        !Shown.version(hit.note()).equals(known.get(hit.note().id())))
                .toList();
        if (chosen.isEmpty()) return Message.NONE;
        var message = new Message(HEADER, List.of());
        for (int i = 0; i < chosen.size(); i++)
            message = message.and(item(
                    chosen.get(i),
                    Text.clip(aside.apply(chosen.get(i).note()), 110),
                    (BUDGET - message.text().length()) / (chosen.size() - i) - 1));
        return message;
    }

    private static Message item(Hit hit, String aside, int space) {
        Note note = hit.note();
        int room = space - aside.length();
        String whole = note.gist().length() > room ? "" : "- " + Message.label(note) + " " + Text.oneLine(note.gist());
        String head = "- " + Message.label(note) + " " + Text.clip(note.title(), 80) + "\n  ";
        boolean fits = note.kind() != Kind.SESSION && !whole.isEmpty() && whole.length() <= room;
        String text = fits
                ? whole
                : head + hit.snippet(Math.min(room - head.length(), 520)).text();
        String why = Math.round(100 * hit.coverage()) + "% of the prompt: "
                + hit.matched().stream()
                        .filter(clue -> clue.words() > 0)
                        .limit(8)
                        .map(Question.Clue::term)
                        .collect(joining(" "));
        return new Message(text + aside, List.of(Message.Item.of(note, why)));
    }

    /** A subagent sees no briefing, so it is given the rules, leaving out those that name other kinds of agent. */
    public static Message forSubagent(Catalog catalog, Confidence confidence, Workplace site, String agent) {
        var message = new Message("The user's rules and preferences, from Crib:", List.of());
        List<Note> rules = catalog
                .notes(
                        Filter.LIVE
                                .scopes(site.scopes())
                                .kinds(Set.of(Kind.RULE, Kind.CORRECTION, Kind.PREFERENCE))
                                .marked(Filter.Mark.BRIEFABLE),
                        100)
                .stream()
                .filter(note -> confidence.isTrusted(note)
                        && (note.content().list("agents").isEmpty()
                                || note.content().list("agents").stream().anyMatch(agent::equalsIgnoreCase)))
                .sorted(comparing((Note note) -> note.content().list("agents").isEmpty())
                        .thenComparing(note -> note.kind() != Kind.RULE)
                        .thenComparingDouble(note -> -confidence.of(note)))
                .toList();
        for (Note rule : rules) {
            Message longer = message.and(new Message(
                    "- " + Message.label(rule) + " " + Text.line(rule.lead(), 300),
                    List.of(Message.Item.of(rule, "rule for a subagent"))));
            if (longer.text().length() <= BUDGET) message = longer;
        }
        return message.items().isEmpty() ? Message.NONE : message;
    }
}
