package dev.crib.feature.sync;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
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
            added.put(edit.getBeginA(), new ArrayList<>(lines(theirs, edit)));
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
            var present = new HashSet<String>();
            touching.forEach(each -> present.addAll(lines(theirs, each)));
            var fresh = new ArrayList<>(own);
            fresh.removeIf(line -> !line.isBlank() && present.contains(line));
            removed.set(edit.getBeginA(), edit.getEndA());
            if (present.isEmpty() || !fresh.stream().allMatch(String::isBlank))
                added.computeIfAbsent(edit.getBeginA(), _ -> new ArrayList<>()).addAll(fresh);
        }
        var merged = new StringBuilder();
        for (int at = 0; at <= base.size(); at++) {
            for (String line : added.getOrDefault(at, List.of())) merged.append(line + "\n");
            if (at < base.size() && !removed.get(at)) merged.append(line(base, at) + "\n");
        }
        return merged.toString().getBytes(ISO_8859_1);
    }

    private boolean conflicts(Edit edit, List<String> own, Edit other) {
        List<String> others = lines(theirs, other);
        if (!prose)
            return !own.equals(others) || edit.getBeginA() != other.getBeginA() || edit.getEndA() != other.getEndA();
        boolean sameLine = Math.max(edit.getBeginA(), other.getBeginA()) < Math.min(edit.getEndA(), other.getEndA());
        return sameLine && !own.containsAll(others) && !others.containsAll(own);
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
