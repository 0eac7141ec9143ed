package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import dev.crib.app.Crib;
import dev.crib.memory.search.Hit;
import dev.crib.memory.store.Note;
import java.util.List;
import java.util.Map;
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
    void run(Crib crib, Terminal terminal) {
        if (limit < 1 || limit > 100_000) throw misuse("--limit takes a number from 1 to 100000.");
        List<Hit> hits = crib.lookup()
                .search(
                        text.words.isEmpty() ? text.required(terminal) : text.optional(terminal),
                        filters.selection(),
                        limit);
        if (json.on)
            terminal.json(Map.of("hits", hits.stream().map(Hit::listing).toList()));
        else if (hits.isEmpty())
            terminal.line("Nothing matches. Try other words" + (filters.allProjects ? "." : ", or --all-projects."));
        else hits.forEach(hit -> print(hit, terminal));
        warnOfUnreadable(crib, terminal);
    }

    private void print(Hit hit, Terminal terminal) {
        Note note = hit.note();
        String where = filters.allProjects ? " in " + note.scope().name() + ":" : "";
        terminal.out()
                .println(terminal.styled("36", note.namedLabel() + where) + " " + terminal.styled("1", note.title()));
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
