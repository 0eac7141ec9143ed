package dev.crib.entry.cli;

import static java.util.stream.Collectors.joining;

import dev.crib.memory.search.Hit;
import dev.crib.memory.search.Snippet;
import dev.crib.memory.store.Note;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = """
        Search notes, past sessions and Claude Code's own memory.
        Any text is a query. Words in double quotes must occur together.""", footer = """
        crib search "why do we round per line"
        crib search --kind session --since 7d '"connection reset"'""")
final class SearchCommand extends CribCommand implements TakesJson {
    @Option(names = "--limit", paramLabel = "N", description = "At most this many hits (10).")
    int limit = 10;

    @Option(names = "--explain", description = "Show what each score is made of.")
    boolean explain;

    @Mixin
    FilterOptions filters;

    @Mixin
    TextArgument text;

    @Override
    void run() {
        if (limit < 1 || limit > 100_000) throw misuse("--limit takes a number from 1 to 100000.");
        String query = text.words.isEmpty() ? text.required() : text.optional();
        List<Hit> hits = crib.lookup().search(query, filters.selection(), limit);
        if (json) terminal.json(Map.of("hits", hits.stream().map(Hit::listing).toList()));
        else if (hits.isEmpty())
            terminal.line("Nothing matches. Try other words" + (filters.allProjects ? "." : ", or --all-projects."));
        else hits.forEach(this::describe);
        warnOfUnreadable();
    }

    private void describe(Hit hit) {
        Note note = hit.note();
        String where = filters.allProjects ? " in " + note.scope().name() + ":" : "";
        terminal.out.println(
                terminal.styled("36", note.namedLabel() + where) + " " + terminal.styled("1", note.title()));
        Snippet snippet = hit.snippet(240);
        String marked = terminal.colour ? snippet.marked("\u001B[1;33m", "\u001B[0m") : snippet.marked("«", "»");
        terminal.out.println("  " + marked);
        if (!explain) return;
        String parts = hit.breakdown().entrySet().stream()
                .filter(part -> part.getValue() >= 0.005)
                .map(part -> "%s %.2f".formatted(part.getKey(), part.getValue()))
                .collect(joining(" + "));
        terminal.faint("  score %.2f = %s".formatted(hit.score(), parts));
    }
}
