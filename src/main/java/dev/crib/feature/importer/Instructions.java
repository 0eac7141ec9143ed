package dev.crib.feature.importer;

import dev.crib.base.system.Io;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Origin;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file of instructions, such as a CLAUDE.md, as a note for each of its items. */
public final class Instructions {
    /** Lines that a memory tool has written there from notes that it holds. */
    private static final Pattern PROMOTED =
            Pattern.compile("(?s)<!-- (crib|memory-sync): ?start -->.*?<!-- \\1: ?end -->");

    private static final Pattern INSTRUCTS = Pattern.compile(
            "(?i)^(?:use|run|prefer|keep|write|avoid|add|follow|ensure|make|check|ask|commit|test|put|name|no)\\b|\\b(?:always|never|must|should|do not|don't|only)\\b|不要|必须|必須|务必|務必|禁止|一律|请|請|使用|ください|こと|しない");

    private Instructions() {}

    public static ImportSource read(Path file, boolean global) {
        var source = new ImportSource("CLAUDE.md");
        source.from(
                file,
                text -> PROMOTED.matcher(text).replaceAll(""),
                text -> items(text).map(item -> {
                    Kind kind = INSTRUCTS.matcher(item.text()).find()
                                    || INSTRUCTS.matcher(item.whole()).find()
                            ? Kind.RULE
                            : Kind.FACT;
                    FrontMatter note = ImportedNote.by(Origin.PERSON, kind, "", item.whole(), Io.modified(file))
                            .with(
                                    Keys.TOPIC,
                                    item.headings().isEmpty()
                                            ? ""
                                            : Text.slug(item.headings().getLast()))
                            .with(Keys.CONFIDENCE, "0.6");
                    return global ? ImportedNote.global(note) : ImportedNote.in(Io.parent(file), note);
                }));
        return source;
    }

    /** What each item says, both with its headings and without them. */
    public static Stream<String> texts(Path file) {
        return items(Io.text(file)).flatMap(item -> Stream.of(item.whole(), item.text()));
    }

    private static Stream<Outline.Item> items(String text) {
        return Outline.of(PROMOTED.matcher(FrontMatter.parse(text).body()).replaceAll("")).stream();
    }
}
