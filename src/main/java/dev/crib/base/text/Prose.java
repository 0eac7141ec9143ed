package dev.crib.base.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.parser.Parser;

/** The readable text of Markdown: its paragraphs and list items, without code, tables, quotes or markup. */
public final class Prose {
    private static final Parser PARSER =
            Parser.builder().maxOpenBlockParsers(40).build();

    /** {@code heading} is the nearest one above; {@code leadIn} is the paragraph that introduces a list item. */
    public record Block(String text, String heading, String leadIn, boolean listItem) {}

    private Prose() {}

    public static List<Block> blocks(String markdown) {
        var blocks = new ArrayList<Block>();
        PARSER.parse(markdown).accept(new AbstractVisitor() {
            private String heading = "";
            private String leadIn = "";

            @Override
            public void visit(Heading node) {
                heading = plain(node);
                leadIn = "";
            }

            @Override
            public void visit(BlockQuote quote) {}

            @Override
            public void visit(Paragraph node) {
                String text = plain(node);
                if (text.isEmpty() || text.startsWith("|") || text.contains("|--")) return;
                boolean listItem = node.getParent() instanceof ListItem;
                blocks.add(new Block(text, heading, listItem ? leadIn : "", listItem));
                if (!listItem) leadIn = text;
            }
        });
        return blocks;
    }

    private static String plain(Node block) {
        var text = new StringBuilder();
        // Emphasis can nest as deep as the text is long, so this walk keeps its own stack.
        var pending = new ArrayDeque<Node>(List.of(block));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            switch (node) {
                case org.commonmark.node.Text words -> text.append(words.getLiteral());
                case Code code -> text.append('`').append(code.getLiteral()).append('`');
                case HtmlInline html -> text.append(html.getLiteral().startsWith("<!--") ? "" : html.getLiteral());
                case SoftLineBreak _, HardLineBreak _ -> text.append(' ');
                default -> {
                    for (Node child = node.getLastChild(); child != null; child = child.getPrevious())
                        pending.push(child);
                }
            }
        }
        return Text.oneLine(text.toString());
    }
}
