package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import dev.crib.feature.context.Message;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Hit;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Projects;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Search notes, past sessions and Claude Code's own memory.",
            "Any text is a query. Words in double quotes must occur together."
        },
        footer = {
            "  crib search \"why do we round per line\"",
            "  crib search --kind session --since 7d '\"connection reset\"'"
        })
final class SearchCommand extends CribCommand {
    @Option(names = "--limit", paramLabel = "N", description = "At most this many hits (10).")
    int limit = 10;

    @Option(names = "--explain", description = "Show what each score is made of.")
    boolean explain;

    @Mixin
    FilterOptions filters;

    @Mixin
    AsJson json;

    @Mixin
    TextArgument text;

    @Override
    void run(Context context) {
        if (limit < 1 || limit > 100_000) throw misuse("--limit takes a number from 1 to 100000.");
        Terminal terminal = context.terminal();
        String query = text.words.isEmpty() ? text.required(terminal) : text.optional(terminal);
        Filter filter = filters.narrow(Filter.SEARCHABLE, context.caller());
        List<Hit> hits = context.caller().search().find(query, filter, limit);
        if (json.on) terminal.json(listing("hits", hits.stream().map(Hit::toJson)));
        else if (hits.isEmpty())
            terminal.line("Nothing matches. Try other words" + (filters.allProjects ? "." : ", or --all-projects."));
        else hits.forEach(hit -> print(hit, terminal));
    }

    private void print(Hit hit, Terminal terminal) {
        Note note = hit.note();
        String where = filters.allProjects ? " in " + Projects.nameOf(note.scope()) : "";
        terminal.out()
                .println(terminal.styled("36", Message.label(note) + where) + " " + terminal.styled("1", note.title()));
        terminal.out()
                .println("  "
                        + (terminal.hasColour()
                                ? hit.snippet(240).marked("\u001B[1;33m", "\u001B[0m")
                                : hit.snippet(240).marked("«", "»")));
        if (!explain) return;
        String parts = hit.breakdown().entrySet().stream()
                .filter(part -> part.getValue() >= 0.005)
                .map(part -> "%s %.2f".formatted(part.getKey(), part.getValue()))
                .collect(joining(" + "));
        terminal.faint("  score %.2f = %s".formatted(hit.score(), parts));
    }
}
