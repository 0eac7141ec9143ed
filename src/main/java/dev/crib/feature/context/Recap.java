package dev.crib.feature.context;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Body;
import dev.crib.base.text.Text;
import dev.crib.feature.capture.SessionFiles;
import dev.crib.feature.capture.Summary;
import dev.crib.feature.context.Budget.Entry;
import dev.crib.feature.context.Budget.Section;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** The briefing's account of work so far: the latest sessions, or after a compaction this one. */
record Recap(Catalog catalog, Request request, Filter visible, String branch) {
    Section section() {
        return request.own().map(this::thisSession).orElseGet(this::earlierSessions);
    }

    private Section earlierSessions() {
        Filter sessions = visible.kind(Kind.SESSION);
        List<Note> recent = Stream.concat(
                        catalog.notes(sessions.branch(branch).marked(Filter.Mark.ATTENDED), 3).stream(),
                        catalog.notes(sessions, 4).stream())
                .filter(note -> request.session().isEmpty() || !note.session().equals(request.session()))
                .filter(Briefing.distinctIds())
                .sorted(comparing((Note note) -> note.content().flag("unattended"))
                        .thenComparing(note -> !note.branch().equals(branch)))
                .limit(2)
                .toList();
        var entries = new ArrayList<Entry>();
        for (Note note : recent) {
            if (!request.isNew(note)) break;
            String marks = (note.branch().equals(branch) || note.branch().isEmpty()
                            ? ""
                            : " (on branch " + Text.line(note.branch(), 60) + ")")
                    + (note.content().flag("recovered") ? " (recovered)" : "")
                    + (note.content().flag("unattended") ? " (unattended)" : "");
            String line = Message.label(note) + marks + " " + note.title();
            boolean latest = entries.isEmpty();
            entries.add(new Entry(
                    Message.Item.of(note, "recent session"),
                    latest ? line + details(note, 1, 0.07) : line,
                    latest ? line + details(note, 3, 0.13) : line));
        }
        return new Section("Where work left off:", 0.33, entries);
    }

    private String details(Note session, int items, double each) {
        return catalog.remembered(
                List.of(session.path(), items, request.tokens()), () -> describe(session, items, each));
    }

    private String describe(Note session, int items, double each) {
        Body body = session.body();
        List<String> done = body.items(Body.DONE).reversed();
        String brief = detail("Done", done, 1, each * 1.4)
                + detail("Left open", body.items(Body.TODOS), items, each)
                + detail("Blocked", body.items(Body.BLOCKERS), 1, each);
        if (items == 1) return brief;
        return detail(
                        "Last asked",
                        body.items(Body.ASKED).stream().skip(1).toList().reversed(),
                        1,
                        each / 2)
                + brief
                + detail("Decided", body.items(Body.DECISIONS).reversed(), 2, each)
                + detail("Files", body.items(Body.FILES).reversed(), 4, each / 2);
    }

    private String detail(String name, List<String> items, int limit, double share) {
        return items.isEmpty()
                ? ""
                : "\n  " + name + ": "
                        + Text.clipToTokens(items.stream().limit(limit).collect(joining("; ")), request.share(share));
    }

    private Section thisSession(Summary summary) {
        var parts = new LinkedHashMap<String, List<String>>();
        parts.put(
                "Goal",
                summary.asked().isEmpty()
                        ? List.of()
                        : Stream.of(summary.asked().getFirst(), summary.asked().getLast())
                                .distinct()
                                .toList());
        parts.put("Open work", summary.open());
        parts.put("Decided", summary.decided().reversed());
        parts.put(
                "Commands that worked",
                summary.commands().stream().map(command -> "`" + command + "`").toList());
        parts.put("Files changed", summary.files().reversed());
        var item = new Message.Item(SessionFiles.id(request.session()), Shown.ANY, "this session, after compaction");
        return new Section(
                "This conversation, before it was compacted:",
                0.55,
                parts.entrySet().stream()
                        .filter(part -> !part.getValue().isEmpty())
                        .map(part -> {
                            String text = part.getKey() + ": " + String.join("; ", part.getValue());
                            return new Entry(
                                    item,
                                    Text.clipToTokens(text, request.share(0.08)),
                                    Text.clipToTokens(text, request.share(0.2)));
                        })
                        .toList());
    }
}
