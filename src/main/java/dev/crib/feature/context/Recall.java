package dev.crib.feature.context;

import static dev.crib.memory.search.Filter.Mark.CANDIDATE;
import static dev.crib.memory.search.Filter.Mark.DONE;
import static dev.crib.memory.search.Filter.Mark.FOR_SUBAGENTS;
import static java.util.Comparator.comparing;

import dev.crib.agent.Injection;
import dev.crib.agent.SessionId;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Message.Item;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Evidence;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Hit;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a prompt brings to mind. It speaks only on strong evidence, because a wrong memory costs more than none. */
public final class Recall {
    private static final int BUDGET = 1200 - Injection.OVERHEAD;
    private static final int MOST = 3;
    private static final int LEAST_ROOM = 350;
    private static final int CONSIDERED = 4;

    private static final String HEADER = "Earlier work that may bear on this (`crib show ID` gives more):";
    private static final Set<Kind> NOTES =
            EnumSet.complementOf(EnumSet.of(Kind.SESSION, Kind.HANDOFF, Kind.STATE, Kind.REPORT));

    private Recall() {}

    /** {@code aside} says what has changed since a note was written. {@code taken} characters have gone to a nomination. */
    public static Message forPrompt(
            Memory memory,
            SessionId session,
            ContextState context,
            String prompt,
            int taken,
            Function<Note, String> aside) {
        int budget = BUDGET - taken;
        Filter filter = memory.here(Filter.SEARCHABLE);
        List<Filter> pools =
                List.of(filter.kind(Kind.SESSION), filter.kinds(NOTES).without(CANDIDATE, DONE));
        List<Hit> hits = memory.search().similar(Redactor.redact(Text.clip(prompt, 4000)), pools, CONSIDERED).stream()
                .filter(hit -> !(hit.note().kind() == Kind.SESSION && hit.note().isFrom(Optional.of(session)))
                        && memory.confidence().isTrusted(hit.note()))
                .toList();
        // The best are chosen before what is known is left out, so a repeated prompt does not dig up the next best.
        List<Hit> chosen = Evidence.strong(hits, context.sessionsRecalled()).stream()
                .limit(Math.clamp((budget - HEADER.length()) / LEAST_ROOM, 0, MOST))
                .filter(hit -> !context.holds(hit.note()))
                .toList();
        if (chosen.isEmpty()) return Message.NONE;
        Message message = Message.heading(HEADER);
        for (int i = 0; i < chosen.size(); i++) {
            Note note = chosen.get(i).note();
            if (note.kind() == Kind.SESSION) context.recalled(note.id());
            int space = (budget - message.text().length()) / (chosen.size() - i) - 1;
            message = message.and(item(chosen.get(i), Text.clip(aside.apply(note), 110), space));
        }
        return message;
    }

    private static Message item(Hit hit, String aside, int space) {
        Note note = hit.note();
        int room = space - aside.length();
        String whole = note.gist().length() > room ? "" : "- " + note.namedLabel() + " " + Text.oneLine(note.gist());
        String head = "- " + note.namedLabel() + " " + Text.clip(note.title(), 80) + "\n  ";
        boolean fits = note.kind() != Kind.SESSION && !whole.isEmpty() && whole.length() <= room;
        String text = fits
                ? whole
                : head + hit.snippet(Math.min(room - head.length(), 520)).text();
        return new Message(text + aside, List.of(Item.of(note, hit.reason())));
    }

    /** A subagent sees no briefing, so it is given the rules, leaving out those that name other kinds of agent. */
    public static Message forSubagent(Memory memory, String type, Function<Note, String> aside) {
        Message message = Message.heading("The user's rules and preferences, from Crib:");
        Filter rules = memory.knowledge().kinds(Set.of(Kind.RULE, Kind.CORRECTION, Kind.PREFERENCE));
        Stream<Note> own = memory.trusted(rules.with(FOR_SUBAGENTS), Catalog.ALL).stream()
                .filter(rule -> rule.get(Keys.AGENTS).stream().anyMatch(type::equalsIgnoreCase));
        Comparator<Note> order = comparing((Note note) -> note.kind() != Kind.RULE)
                .thenComparingDouble(note -> -memory.confidence().of(note));
        Stream<Note> general = memory.trusted(rules.without(FOR_SUBAGENTS), 100).stream();
        for (Note rule : Stream.concat(own.sorted(order), general.sorted(order)).toList()) {
            String line = rule.label() + " " + rule.line(300);
            if (message.text().length() + line.length() > BUDGET) continue;
            Message longer = message.and(Message.item(line + aside.apply(rule), Item.of(rule, "rule for a subagent")));
            if (longer.text().length() <= BUDGET) message = longer;
        }
        return message.items().isEmpty() ? Message.NONE : message;
    }
}
