package dev.crib.feature.context;

import dev.crib.agent.HookReply;
import dev.crib.agent.Injection;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Message.Item;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Fits ranked sections of whole items into a number of tokens, and says what was left out. */
final class Budget {
    private static final int FOOTER_TOKENS = 25;

    /** A briefing's size, of which each part takes a share. */
    record Size(int tokens) {
        int of(double share) {
            return (int) (tokens * share);
        }

        String clip(String text, double share) {
            return Text.clipToTokens(text, of(share));
        }
    }

    /** An item as a line, and at the length that it has when there is room. */
    record Entry(Item item, String brief, String full) {}

    /**
     * {@code share} is the part of the budget that it gets before any section gets more; {@code total} counts all its
     * items.
     */
    record Section(String heading, String noun, double share, List<Entry> entries, int total) {
        Section(String heading, double share, List<Entry> entries) {
            this(heading, "", share, entries, 0);
        }
    }

    private final List<Section> sections;
    private final IdentityHashMap<Entry, String> chosen = new IdentityHashMap<>();
    private int tokens;
    private int characters = HookReply.MAX_CONTEXT - 500;

    private Budget(List<Section> sections, int tokens) {
        this.sections = sections;
        this.tokens = tokens;
    }

    static Message fit(String header, List<Section> sections, int tokens) {
        var budget = new Budget(sections, tokens - Text.tokens(Injection.wrap(header)) - FOOTER_TOKENS);
        int whole = budget.tokens;
        sections.forEach(section -> budget.add(section, (int) (whole * section.share())));
        sections.forEach(section -> {
            budget.lengthen(section);
            budget.add(section, whole);
        });
        return budget.chosen.isEmpty() ? Message.NONE : budget.render(header);
    }

    private void add(Section section, int allowance) {
        int floor = Math.max(0, tokens - allowance);
        boolean headed = section.entries().stream().anyMatch(chosen::containsKey);
        for (Entry entry : section.entries()) {
            if (chosen.containsKey(entry)) continue;
            if (!spend((headed ? "" : section.heading() + "\n") + "- " + entry.brief() + "\n", "", floor)) return;
            chosen.put(entry, entry.brief());
            headed = true;
        }
    }

    private void lengthen(Section section) {
        for (Entry entry : section.entries()) {
            if (chosen.containsKey(entry) && spend(entry.full(), entry.brief(), 0)) chosen.put(entry, entry.full());
        }
    }

    private boolean spend(String text, String replaced, int floor) {
        int cost = Text.tokens(text) - Text.tokens(replaced);
        int length = text.length() - replaced.length();
        if (tokens - cost < floor || length > characters) return false;
        tokens -= cost;
        characters -= length;
        return true;
    }

    private Message render(String header) {
        var text = new StringBuilder(header);
        var items = new ArrayList<Item>();
        var omitted = new ArrayList<String>();
        for (Section section : sections) {
            List<Entry> shown =
                    section.entries().stream().filter(chosen::containsKey).toList();
            if (!shown.isEmpty()) text.append('\n').append(section.heading());
            for (Entry entry : shown) {
                text.append("\n- ").append(chosen.get(entry));
                items.add(entry.item());
            }
            if (section.total() > shown.size()) omitted.add(Text.count(section.total() - shown.size(), section.noun()));
        }
        if (!omitted.isEmpty())
            text.append("\nNot shown: ").append(String.join(", ", omitted)).append(". `crib search` finds them.");
        return new Message(text.toString(), items);
    }
}
