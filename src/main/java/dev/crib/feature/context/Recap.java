package dev.crib.feature.context;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.crib.agent.SessionId;
import dev.crib.base.text.Body;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Budget.Entry;
import dev.crib.feature.context.Budget.Section;
import dev.crib.feature.context.Message.Item;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The briefing's account of work so far: the latest sessions, or after a compaction this one. */
record Recap(Memory memory, ContextState context, Optional<SessionId> session, Budget.Size size) {
    Section earlierSessions() {
        Catalog catalog = memory.catalog();
        List<Note> recent = Stream.concat(
                        catalog.notes(memory.sessionsOnBranch(), 3).stream(),
                        catalog.notes(memory.anyBranch().kind(Kind.SESSION), 4).stream())
                .filter(note -> !note.isFrom(session))
                .distinct()
                .sorted(comparing((Note note) -> note.get(Keys.UNATTENDED))
                        .thenComparing(note -> !memory.isOn(note.branch())))
                .limit(2)
                .toList();
        var entries = new ArrayList<Entry>();
        for (Note note : recent) {
            if (context.holds(note)) break;
            boolean elsewhere = !memory.isOn(note.branch()) && !note.branch().isEmpty();
            String marks = (elsewhere ? " (on branch " + Text.line(note.branch(), 60) + ")" : "")
                    + (note.get(Keys.RECOVERED) ? " (recovered)" : "")
                    + (note.get(Keys.UNATTENDED) ? " (unattended)" : "");
            String line = note.label() + marks + " " + note.title();
            String brief = entries.isEmpty() ? line + details(note, 1, 0.07) : line;
            String full = entries.isEmpty() ? line + details(note, 3, 0.13) : line;
            entries.add(new Entry(Item.of(note, "recent session"), brief, full));
        }
        return new Section("Where work left off:", 0.33, entries);
    }

    private String details(Note record, int items, double each) {
        return memory.catalog().remembered(List.of(record.path(), items, size), () -> describe(record, items, each));
    }

    private String describe(Note record, int items, double each) {
        Body body = record.body();
        List<String> done = body.items(Body.DONE).reversed();
        String brief = detail("Done", done, 1, each * 1.4)
                + detail("Left open", open(body.items(Body.TODOS), body.items(Body.QUESTIONS)), items, each)
                + detail("Blocked", body.items(Body.BLOCKERS), 1, each);
        if (items == 1) return brief;
        List<String> asked = body.items(Body.ASKED).stream().skip(1).toList();
        return detail("Last asked", asked.reversed(), 1, each / 2)
                + brief
                + detail("Decided", body.items(Body.DECISIONS).reversed(), 2, each)
                + detail("Files", body.items(Body.FILES).reversed(), 4, each / 2);
    }

    private String detail(String name, List<String> items, int limit, double share) {
        if (items.isEmpty()) return "";
        return "\n  " + name + ": " + size.clip(items.stream().limit(limit).collect(joining("; ")), share);
    }

    private static List<String> open(List<String> todos, List<String> questions) {
        return Stream.concat(todos.stream(), questions.stream().map(question -> "Claude asked: " + question))
                .toList();
    }

    Section thisSession(Summary summary) {
        List<String> asked = summary.asked();
        Stream<String> goal = asked.isEmpty() ? Stream.empty() : Stream.of(asked.getFirst(), asked.getLast());
        Stream<String> commands = summary.commands().stream().map(command -> "`" + command + "`");
        var item = Item.of(session.orElseThrow(), "this session, after compaction");
        var entries = new ArrayList<Entry>();
        BiConsumer<String, List<String>> add = (name, items) -> {
            String text = name + ": " + String.join("; ", items);
            if (!items.isEmpty()) entries.add(new Entry(item, size.clip(text, 0.08), size.clip(text, 0.2)));
        };
        add.accept("Goal", goal.distinct().toList());
        add.accept("Open work", open(summary.open(), summary.questions()));
        add.accept("Decided", summary.decided().reversed());
        add.accept("Commands that worked", commands.toList());
        add.accept("Files changed", summary.files().reversed());
        return new Section("This conversation, before it was compacted:", 0.55, entries);
    }
}
