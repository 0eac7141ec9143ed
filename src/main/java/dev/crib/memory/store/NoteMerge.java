package dev.crib.memory.store;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.Body;
import dev.crib.base.text.Body.Section;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Key;
import dev.crib.base.text.Markdown;
import dev.crib.base.text.Markdown.Block;
import dev.crib.base.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Adds one note's content to another's. It keeps every key, and all text that is not there already in the same order.
 */
public final class NoteMerge {
    private static final Set<String> LISTS = Stream.of(Keys.KEYWORDS, Keys.TAGS, Keys.TRIGGERS, Keys.FILES, Keys.AGENTS)
            .map(Key::name)
            .collect(toSet());

    private NoteMerge() {}

    public static FrontMatter of(FrontMatter kept, FrontMatter added) {
        return keys(kept, added).withBody(text(kept.body(), added.body()));
    }

    /**
     * Lists take both sides' items, and a second topic becomes a keyword. Of any other two values, the first stands.
     */
    public static FrontMatter keys(FrontMatter kept, FrontMatter added) {
        FrontMatter merged = kept;
        for (String name :
                content(added).propertyStream().map(Map.Entry::getKey).toList()) {
            Key<JsonNode> any = Key.any(name);
            if (!kept.has(any)) merged = merged.with(any, added.get(any));
            else if (isList(name, kept, added)) merged = merged.adding(Key.list(name), added.get(Key.list(name)));
        }
        String topic = added.get(Keys.TOPIC);
        boolean known =
                !added.has(Keys.TOPIC) || Text.slug(merged.get(Keys.TOPIC)).equals(Text.slug(topic));
        return known ? merged : merged.adding(Keys.KEYWORDS, List.of(topic));
    }

    /** Whether merging the two would keep every key's value. */
    public static boolean keysAgree(Note first, Note second) {
        for (var reach : List.of(Keys.FILES, Keys.AGENTS, Keys.TRIGGERS))
            if (!first.get(reach).equals(second.get(reach))) return false;
        ObjectNode other = meant(second);
        return meant(first)
                .propertyStream()
                .filter(entry ->
                        other.has(entry.getKey()) && !other.get(entry.getKey()).equals(entry.getValue()))
                .map(Map.Entry::getKey)
                .allMatch(key -> key.equals(Keys.TOPIC.name()) || isList(key, first.content(), second.content()));
    }

    /** Whether a rule with both sides' files and agents applies just where the two did. None means all. */
    public static boolean reachesAddUp(FrontMatter first, FrontMatter second) {
        List<Key<List<String>>> differing = Stream.of(Keys.FILES, Keys.AGENTS)
                .filter(key -> !first.get(key).equals(second.get(key)))
                .toList();
        return differing.size() < 2 && differing.stream().allMatch(key -> first.has(key) && second.has(key));
    }

    /** Equal for two notes only if they are the same: in their text, their file's name and their front matter. */
    public static String identity(Note note) {
        var keys = meant(note).propertyStream().sorted(Map.Entry.comparingByKey());
        return Ids.hash(Text.canonical(note.text()) + "\n" + note.givenName() + "\n" + keys.toList());
    }

    /** The front matter that someone meant, and not what says when it was written or repeats the text. */
    private static ObjectNode meant(Note note) {
        ObjectNode values = content(note.content());
        if (note.get(Keys.TITLE).equals(Note.titleOf(note.text()))) values.remove(Keys.TITLE.name());
        return values;
    }

    private static ObjectNode content(FrontMatter note) {
        return note.values().deepCopy().remove(Keys.BOOKKEEPING).without(Keys.ID.name());
    }

    private static boolean isList(String key, FrontMatter first, FrontMatter second) {
        return Stream.of(first, second)
                .map(content -> content.values().path(key))
                .allMatch(value ->
                        value.isArray() ? value.valueStream().allMatch(JsonNode::isValueNode) : LISTS.contains(key));
    }

    private static String text(String kept, String added) {
        var sections = new ArrayList<>(new Body(kept).sections());
        int known = sections.size();
        int from = 0;
        for (Section section : new Body(added).sections()) {
            // Headings can repeat, so each is sought after the one before.
            int at = from;
            while (at < known && !sections.get(at).heading().equals(section.heading())) at++;
            if (at == known) {
                sections.add(section);
                continue;
            }
            Section same = sections.get(at);
            if (!holds(same.content(), section.content()))
                sections.set(at, same.with(extend(same.content(), section.content())));
            from = at + 1;
        }
        return Body.of(sections).text();
    }

    private static boolean holds(String text, String part) {
        return Collections.indexOfSubList(canonical(Markdown.blocks(text)), canonical(Markdown.blocks(part))) >= 0;
    }

    /** Leaves out only an opening with which the text ends. */
    private static String extend(String text, String more) {
        List<Block> blocks = Markdown.blocks(text);
        List<Block> added = Markdown.blocks(more);
        List<String> have = canonical(blocks);
        List<String> given = canonical(added);
        int overlap = Math.min(have.size(), given.size() - 1);
        while (!have.subList(have.size() - overlap, have.size()).equals(given.subList(0, overlap))) overlap--;
        Block next = added.get(overlap);
        boolean oneList =
                !blocks.isEmpty() && blocks.getLast().type() == Markdown.Type.ITEM && next.type() == Markdown.Type.ITEM;
        return Text.join(oneList ? "\n" : "\n\n", text, more.substring(next.start()));
    }

    private static List<String> canonical(List<Block> blocks) {
        return blocks.stream().map(block -> Text.canonical(block.text())).toList();
    }
}
