package dev.crib.feature.sync;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.EditList;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/**
 * Merges two sets of edits to a text. Git takes neighbouring changes for a conflict; in prose they are none, unless
 * both rewrite the same line.
 */
final class LineMerge {
    /** False if an edit of ours had to give way to theirs. */
    boolean clean = true;

    private final RawText base;
    private final RawText ours;
    private final RawText theirs;
    private final boolean prose;

    /** In code, which is not {@code prose}, edits that touch each other conflict. */
    LineMerge(byte[] base, byte[] ours, byte[] theirs, boolean prose) {
        this.base = terminated(base);
        this.ours = terminated(ours);
        this.theirs = terminated(theirs);
        this.prose = prose;
    }

    byte[] merge() {
        EditList other = edits(theirs);
        var removed = new BitSet();
        var added = new HashMap<Integer, List<String>>();
        for (Edit edit : other) {
            removed.set(edit.getBeginA(), edit.getEndA());
            added.put(edit.getBeginA(), lines(theirs, edit));
        }
        for (Edit edit : edits(ours)) {
            List<String> own = lines(ours, edit);
            List<Edit> touching = other.stream()
                    .filter(each -> each.getBeginA() <= edit.getEndA() && edit.getBeginA() <= each.getEndA())
                    .toList();
            if (touching.stream().anyMatch(each -> conflicts(edit, own, each))) {
                clean = false;
                continue;
            }
            removed.set(edit.getBeginA(), edit.getEndA());
            place(edit, own, touching, added);
        }
        var merged = new StringBuilder();
        for (int at = 0; at <= base.size(); at++) {
            for (String line : added.getOrDefault(at, List.of())) merged.append(line + "\n");
            if (at < base.size() && !removed.get(at)) merged.append(line(base, at) + "\n");
        }
        return merged.toString().getBytes(ISO_8859_1);
    }

    /** Adds our lines, unless theirs hold them already. */
    private void place(Edit edit, List<String> own, List<Edit> touching, Map<Integer, List<String>> added) {
        for (Edit other : touching) {
            List<String> others = lines(theirs, other);
            if (other.getBeginA() == edit.getBeginA() && !overlap(edit, other)) continue;
            if (holds(others, own)) return;
            if (overlap(edit, other)) added.remove(other.getBeginA(), others);
        }
        added.merge(edit.getBeginA(), own, Additions::unite);
    }

    private boolean conflicts(Edit edit, List<String> own, Edit other) {
        List<String> others = lines(theirs, other);
        if (!prose)
            return !own.equals(others) || edit.getBeginA() != other.getBeginA() || edit.getEndA() != other.getEndA();
        return overlap(edit, other) && !holds(own, others) && !holds(others, own);
    }

    private static boolean overlap(Edit first, Edit second) {
        return Math.max(first.getBeginA(), second.getBeginA()) < Math.min(first.getEndA(), second.getEndA());
    }

    private static boolean holds(List<String> lines, List<String> part) {
        return Collections.indexOfSubList(lines, part) >= 0;
    }

    private EditList edits(RawText changed) {
        return new HistogramDiff().diff(RawTextComparator.WS_IGNORE_TRAILING, base, changed);
    }

    private static List<String> lines(RawText text, Edit edit) {
        return IntStream.range(edit.getBeginB(), edit.getEndB())
                .mapToObj(at -> line(text, at))
                .toList();
    }

    /** One character to a byte, so that no encoding is assumed. */
    private static String line(RawText text, int at) {
        return ISO_8859_1.decode(text.getRawString(at)).toString();
    }

    private static RawText terminated(byte[] content) {
        if (content.length == 0 || content[content.length - 1] == '\n') return new RawText(content);
        byte[] longer = Arrays.copyOf(content, content.length + 1);
        longer[content.length] = '\n';
        return new RawText(longer);
    }
}
