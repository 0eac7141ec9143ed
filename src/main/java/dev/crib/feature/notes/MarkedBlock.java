package dev.crib.feature.notes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** The lines between Crib's markers in a CLAUDE.md. Every byte outside them is kept, whatever its encoding. */
final class MarkedBlock {
    static final String START = "<!-- crib:start -->";
    static final String END = "<!-- crib:end -->";

    private MarkedBlock() {}

    /** Rewrites the block's lines. The block is added when it gains its first, and removed with its last. */
    static void edit(Disk disk, Path file, UnaryOperator<List<String>> change) {
        // One character to a byte, so that nothing is decoded and nothing can be altered.
        String text = new String(Io.bytes(file).orElse(new byte[0]), ISO_8859_1);
        int start = text.indexOf(START);
        int end = text.indexOf(END);
        if (end < start || (start < 0 && end >= 0) || start != text.lastIndexOf(START) || text.indexOf('\0') >= 0) {
            throw new CribException(file + " must be UTF-8, with one " + START + " followed by one " + END
                    + " or neither. Correct it and run this again.");
        }
        String inside = start < 0 ? "" : text.substring(start + START.length(), end);
        List<String> before = new String(inside.getBytes(ISO_8859_1), UTF_8)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        List<String> after = change.apply(before);
        if (after.equals(before)) return;
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        String head = start < 0 ? text : text.substring(0, start);
        String tail = start < 0 ? newline : text.substring(end + END.length());
        String lines = START + newline + String.join(newline, after) + newline + END;
        String block = new String(lines.getBytes(UTF_8), ISO_8859_1);
        String changed;
        if (!after.isEmpty()) changed = head + (start < 0 && !head.isEmpty() ? newline : "") + block + tail;
        else if (tail.equals(newline) && head.endsWith(newline))
            changed = head.substring(0, head.length() - newline.length());
        else changed = head + (tail.startsWith(newline) ? tail.substring(newline.length()) : tail);
        disk.write(file, changed.getBytes(ISO_8859_1));
    }
}
