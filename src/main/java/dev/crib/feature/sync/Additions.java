package dev.crib.feature.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Ids;
import dev.crib.base.text.Markdown;
import dev.crib.base.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/**
 * Joins what two machines added at one place in a Markdown file. A block that both added is kept once, but only if it
 * stands under the same headings and lead-in on both: elsewhere, the same words say something else.
 */
final class Additions {
    /** How much a side has opened by then. What continues the text above goes before what opens something new. */
    private enum Opened {
        NOTHING,
        LIST,
        SECTION
    }

    private record Piece(String source, String meaning, Opened opens) {}

    private Additions() {}

    static List<String> unite(List<String> theirs, List<String> ours) {
        if (Collections.indexOfSubList(theirs, ours) == 0) return theirs;
        if (Collections.indexOfSubList(ours, theirs) == 0) return ours;
        List<Piece> first = pieces(theirs);
        List<Piece> second = pieces(ours);
        var united = new ArrayList<Piece>();
        int at = 0;
        for (Edit edit : new HistogramDiff().diff(RawTextComparator.DEFAULT, meanings(first), meanings(second))) {
            united.addAll(first.subList(at, edit.getBeginA()));
            Stream.concat(
                            running(first.subList(edit.getBeginA(), edit.getEndA())),
                            running(second.subList(edit.getBeginB(), edit.getEndB())))
                    .sorted(comparing(Piece::opens))
                    .forEach(united::add);
            at = edit.getEndA();
        }
        united.addAll(first.subList(at, first.size()));
        return united.stream()
                .flatMap(piece -> Stream.of(piece.source().split("(?<=\n)")))
                .map(line -> line.substring(0, line.length() - 1))
                .toList();
    }

    private static List<Piece> pieces(List<String> lines) {
        String text = String.join("\n", lines) + "\n";
        List<Markdown.Block> blocks = Markdown.blocks(text);
        var pieces = new ArrayList<Piece>();
        var above = new ArrayList<Markdown.Block>();
        String leadIn = "";
        for (int at = 0; at < blocks.size(); at++) {
            Markdown.Block block = blocks.get(at);
            boolean last = at + 1 == blocks.size();
            Opened opens = Opened.NOTHING;
            if (block.type() != Markdown.Type.ITEM) {
                leadIn = block.text();
                if (!last && blocks.get(at + 1).type() == Markdown.Type.ITEM) opens = Opened.LIST;
            }
            if (block.type() == Markdown.Type.HEADING) {
                above.removeIf(heading -> heading.level() >= block.level());
                above.add(block);
                opens = Opened.SECTION;
            }
            String meaning = above.stream().map(Markdown.Block::title).toList() + leadIn + "\n" + block.text();
            pieces.add(new Piece(
                    text.substring(opening(text, block), last ? text.length() : opening(text, blocks.get(at + 1))),
                    Ids.hash(Text.canonical(meaning)),
                    opens));
        }
        return pieces;
    }

    /** A block takes the blank lines above it wherever it goes. */
    private static int opening(String text, Markdown.Block block) {
        int start = block.start();
        while (start > 1 && text.charAt(start - 2) == '\n') start--;
        return start;
    }

    /** Each piece as open as the most open one before it, so that sorting keeps a side's order. */
    private static Stream<Piece> running(List<Piece> pieces) {
        var ranked = new ArrayList<Piece>();
        Opened most = Opened.NOTHING;
        for (Piece piece : pieces) {
            if (piece.opens().compareTo(most) > 0) most = piece.opens();
            ranked.add(new Piece(piece.source(), piece.meaning(), most));
        }
        return ranked.stream();
    }

    private static RawText meanings(List<Piece> pieces) {
        return new RawText(pieces.stream()
                .map(piece -> piece.meaning() + "\n")
                .collect(joining())
                .getBytes(UTF_8));
    }
}
