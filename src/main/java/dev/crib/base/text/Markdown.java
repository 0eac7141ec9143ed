package dev.crib.base.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** The structure of a Markdown text, as stretches of its source, so that an edit leaves every other character alone. */
public final class Markdown {
    private static final Parser BLOCKS = Parser.builder()
            .maxOpenBlockParsers(40)
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .inlineParserFactory(_ -> (_, _) -> {})
            .build();

    /** What a block is. */
    public enum Type {
        HEADING,
        PARAGRAPH,
        ITEM,
        OTHER
    }

    /** A top-level block, or a list item with all that is nested in it. {@code level} is a heading's, and else 0. */
    public record Block(Type type, int level, int start, String text) {
        /** A heading's words. */
        public String title() {
            return Text.oneLine(text.replaceFirst("^ *#+|\\n *[=-]+\\z", "").replaceFirst(" #+$", ""));
        }
    }

    private Markdown() {}

    /** Together they hold all of the text but the blank lines between them. */
    public static List<Block> blocks(String text) {
        List<Node> nodes = children(BLOCKS.parse(text))
                .flatMap(node -> node instanceof ListBlock ? children(node) : Stream.of(node))
                .filter(node -> !node.getSourceSpans().isEmpty())
                .toList();
        var blocks = new ArrayList<Block>();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            int start = i == 0 ? 0 : start(node);
            String source = text.substring(start, i + 1 < nodes.size() ? start(nodes.get(i + 1)) : text.length());
            Type type =
                    switch (node) {
                        case Heading _ -> Type.HEADING;
                        case Paragraph _ -> Type.PARAGRAPH;
                        case ListItem _ -> Type.ITEM;
                        default -> Type.OTHER;
                    };
            int level = node instanceof Heading heading ? heading.getLevel() : 0;
            blocks.add(new Block(type, level, start, Text.trimLines(source)));
        }
        return blocks;
    }

    /** Where a pattern matches, unless that is in a block of code. */
    public static Stream<MatchResult> outsideCode(Pattern pattern, String text) {
        var code = new BitSet();
        var pending = new ArrayDeque<Node>(List.of(BLOCKS.parse(text)));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (node instanceof FencedCodeBlock || node instanceof IndentedCodeBlock)
                node.getSourceSpans()
                        .forEach(span -> code.set(span.getInputIndex(), span.getInputIndex() + span.getLength()));
            children(node).forEach(pending::push);
        }
        return pattern.matcher(text).results().filter(match -> !code.get(match.end() - 1));
    }

    private static Stream<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext);
    }

    private static int start(Node block) {
        var first = block.getSourceSpans().getFirst();
        return first.getInputIndex() - first.getColumnIndex();
    }
}
