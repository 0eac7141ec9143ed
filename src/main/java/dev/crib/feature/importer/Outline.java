package dev.crib.feature.importer;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Markdown;
import dev.crib.base.text.Markdown.Block;
import dev.crib.base.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts Markdown into items that can each stand alone, because each keeps all that stands above it. */
final class Outline {
    private static final int LONGEST_LEAD_IN = 200;
    private static final int LONGEST_ELEMENT = 200;
    private static final Pattern OPENING_TAG = Pattern.compile("<(\\p{L}[\\w-]*)");

    /** {@code leadIn} is the paragraph that introduces its list, or "". */
    record Item(List<String> headings, String leadIn, String text) {
        /** "Never" in a heading or a lead-in turns an item round, and in any language: so none is ever left out. */
        String whole() {
            String above = headings.stream()
                    .map(heading -> heading.replaceFirst("[:：]$", ""))
                    .collect(joining(" › "));
            String context = Text.join(" ", above.isEmpty() || (leadIn + text).isEmpty() ? above : above + ":", leadIn);
            boolean opensInline = !text.matches("(?s)(```|~~~|[|<>\\s]).*");
            String gap = leadIn.matches("|.*[:：]\\**") ? " " : " › ";
            return Text.join(opensInline ? gap : "\n\n", context, text);
        }
    }

    private Outline() {}

    /** A paragraph or a list item is one item, with what is nested in it and any code or quotation that follows it. */
    static List<Item> of(String markdown) {
        var items = new ArrayList<Item>();
        var above = new ArrayList<Block>();
        String leadIn = "";
        List<Block> blocks = withElementsWhole(Markdown.blocks(markdown)).stream()
                .filter(block -> !block.text().matches("[-*_ ]*|(?s)<!--.*-->"))
                .toList();
        for (int at = 0; at < blocks.size(); at++) {
            Block block = blocks.get(at);
            Block next = blocks.get(Math.min(at + 1, blocks.size() - 1));
            if (block.type() == Markdown.Type.HEADING) {
                above.removeIf(heading -> heading.level() >= block.level());
                above.add(block);
            }
            List<String> headings = above.stream()
                    .map(Block::title)
                    .filter(not(String::isEmpty))
                    .toList();
            if (block.type() == Markdown.Type.HEADING || (isProse(block) && (at == 0 || !isProse(blocks.get(at - 1)))))
                leadIn = "";
            boolean follows = at > 0 && blocks.get(at - 1).type() != Markdown.Type.HEADING;
            switch (block.type()) {
                case HEADING -> {
                    if (next.level() > 0 && next.level() <= block.level()) items.add(new Item(headings, "", ""));
                }
                case PARAGRAPH -> {
                    if (isProse(block) && introducesList(blocks, at))
                        leadIn = Text.join(" ", leadIn, Text.oneLine(block.text()));
                    else if (follows && items.getLast().text().matches("(?s).*[:：]")) extend(items, block);
                    else items.add(new Item(headings, "", block.text()));
                }
                // A lead-in that is too long to repeat keeps its whole list instead.
                case ITEM -> {
                    if (leadIn.length() <= LONGEST_LEAD_IN)
                        items.add(new Item(headings, leadIn, unindented(block.text())));
                    else if (blocks.get(at - 1).type() == Markdown.Type.PARAGRAPH)
                        items.add(new Item(headings, "", leadIn + "\n\n" + block.text()));
                    else extend(items, block);
                }
                case OTHER -> {
                    if (follows && !block.text().startsWith("<")) extend(items, block);
                    else items.add(new Item(headings, "", block.text()));
                }
            }
        }
        return items;
    }

    private static boolean isProse(Block block) {
        return block.type() == Markdown.Type.PARAGRAPH && !block.text().startsWith("|");
    }

    /** Any of the last few paragraphs before a list may be the one that says what its items are. */
    private static boolean introducesList(List<Block> blocks, int at) {
        Stream<Block> after = blocks.subList(at + 1, Math.min(at + 4, blocks.size())).stream();
        return after.dropWhile(Outline::isProse).limit(1).anyMatch(block -> block.type() == Markdown.Type.ITEM);
    }

    /** An HTML element, such as {@code <details>}, gives its meaning to all that is in it, and so is one block. */
    private static List<Block> withElementsWhole(List<Block> blocks) {
        var joined = new ArrayList<Block>();
        for (int at = 0; at < blocks.size(); at++) {
            List<Block> element = blocks.subList(at, endOfElement(blocks, at) + 1);
            String text = element.stream().map(Block::text).collect(joining("\n\n"));
            joined.add(element.size() == 1 ? blocks.get(at) : new Block(Markdown.Type.OTHER, 0, 0, text));
            at += element.size() - 1;
        }
        return joined;
    }

    private static int endOfElement(List<Block> blocks, int at) {
        Matcher tag = OPENING_TAG.matcher(blocks.get(at).text());
        if (!tag.lookingAt()) return at;
        for (int end = at; end < Math.min(at + LONGEST_ELEMENT, blocks.size()); end++) {
            if (blocks.get(end).text().contains("</" + tag.group(1) + ">")) return end;
        }
        return at;
    }

    private static void extend(List<Item> items, Block block) {
        Item last = items.removeLast();
        items.add(new Item(last.headings(), last.leadIn(), last.text() + "\n\n" + block.text()));
    }

    /** Without its bullet. A number stays, since order counts. */
    private static String unindented(String item) {
        Matcher bullet = Pattern.compile(" *[-*+][ \\t]+").matcher(item);
        return bullet.lookingAt()
                ? item.substring(bullet.end()).replaceAll("(?m)^ {1," + bullet.end() + "}", "")
                : item.strip();
    }
}
