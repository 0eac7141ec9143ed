package dev.crib.entry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import dev.crib.base.text.Progress;
import dev.crib.base.text.Text;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A command's streams, always UTF-8. Colour, progress and questions are only for a person at a terminal. */
public final class Terminal {
    final InputStream in;
    final PrintWriter out;
    final PrintWriter err;
    final boolean interactive;
    final boolean colour;

    public Terminal(InputStream in, OutputStream out, OutputStream err, boolean interactive, Environment environment) {
        this.in = in;
        // A PrintWriter swallows errors, which is what makes a closed pipe quiet.
        this.out = new PrintWriter(out, interactive, UTF_8);
        this.err = new PrintWriter(err, true, UTF_8);
        this.interactive = interactive;
        this.colour = interactive
                && environment.get("NO_COLOR").isEmpty()
                && !environment.get("TERM").equals("dumb");
    }

    /** Stored text is printed through this, so that it cannot drive the terminal. */
    void line(String text) {
        out.println(Text.printable(text));
    }

    void heading(String text) {
        out.println(styled("1", text));
    }

    void faint(String text) {
        out.println(styled("2", text));
    }

    void warn(String text) {
        out.flush();
        err.println(Text.printable(text));
    }

    void json(Object value) {
        out.print(Json.pretty(value));
    }

    String styled(String code, String text) {
        return colour ? "\u001B[" + code + "m" + Text.printable(text) + "\u001B[0m" : Text.printable(text);
    }

    /** Aligned columns on a terminal, and tab-separated ones elsewhere. */
    <T> void table(Collection<T> items, Function<T, List<?>> cells) {
        List<List<String>> rows = items.stream()
                .map(item -> cells.apply(item).stream().map(Object::toString).toList())
                .toList();
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) widths[i] = Math.max(widths[i], width(row.get(i)));
        }
        for (List<String> row : rows) {
            var line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                String cell = Text.oneLine(row.get(i));
                line.append(i == 0 ? styled("36", cell) : cell);
                if (i < row.size() - 1) line.append(interactive ? " ".repeat(widths[i] - width(cell) + 2) : "\t");
            }
            out.println(line);
        }
    }

    /** A table under a heading; nothing if it has no rows. */
    <T> void section(String heading, Collection<T> items, Function<T, List<?>> cells) {
        if (!items.isEmpty()) heading(heading);
        table(items, cells);
    }

    Progress progress(String label) {
        return (done, total) -> {
            if (!interactive) return;
            int filled = (int) (24L * done / Math.max(total, 1));
            String bar = "[" + "#".repeat(filled) + "-".repeat(24 - filled) + "] " + done + "/" + total;
            err.print(done >= total ? "\r\u001B[K" : "\r" + label + " " + bar);
            err.flush();
        };
    }

    /** No, unless a person is there and says yes. */
    boolean confirms(String question) {
        if (!interactive) return false;
        out.print(Text.printable(question) + " [y/N] ");
        out.flush();
        var answer = new StringBuilder();
        for (int c; (c = Io.get(in::read)) >= 0 && c != '\n'; ) answer.append((char) c);
        return Set.of("y", "yes").contains(Text.lower(answer.toString().strip()));
    }

    private static int width(String text) {
        return Text.oneLine(text)
                .codePoints()
                .map(c -> Character.getType(c) == Character.NON_SPACING_MARK
                        ? 0
                        : Text.isWide(c) && (c < 0xFF61 || c > 0xFF9F) ? 2 : 1)
                .sum();
    }
}
