package dev.crib.feature.importer;

import dev.crib.base.git.Checkout;
import dev.crib.base.system.Io;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Key;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Origin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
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
        Function<FrontMatter, ImportedNote> placed =
                global ? ImportedNote::global : note -> ImportedNote.in(Io.parent(file), note);
        source.from(file, Instructions::unpromoted, text -> {
            List<String> reach = reach(file, FrontMatter.parse(text), global);
            return items(text).map(item -> placed.apply(note(item, reach, file)));
        });
        return source;
    }

    private static FrontMatter note(Outline.Item item, List<String> reach, Path file) {
        boolean instructs = Stream.of(item.text(), item.whole()).anyMatch(INSTRUCTS.asPredicate());
        String topic =
                item.headings().isEmpty() ? "" : Text.slug(item.headings().getLast());
        var headings = new ArrayList<>(item.headings());
        if (!reach.isEmpty()) headings.addFirst(String.join(", ", reach));
        String text = new Outline.Item(headings, item.leadIn(), item.text()).whole();
        return ImportedNote.by(Origin.PERSON, instructs ? Kind.RULE : Kind.FACT, "", text, Io.modified(file))
                .with(Keys.FILES, reach)
                .with(Keys.TOPIC, topic)
                .with(Keys.CONFIDENCE, "0.6");
    }

    /** The files that it is for: those that its front matter names, or else its folder within the project. */
    private static List<String> reach(Path file, FrontMatter content, boolean global) {
        List<String> named = content.get(Key.list("paths"));
        if (!named.isEmpty() || global) return named;
        Path folder = Io.real(Io.parent(file));
        Path root =
                Checkout.around(folder, folder.getRoot()).map(Checkout::root).orElse(folder);
        // A hidden folder, such as the agent's own, speaks for the one that holds it.
        String within = ("/" + root.relativize(folder) + "/")
                .replaceFirst("/[./].*", "/")
                .substring(1);
        return within.isEmpty() ? List.of() : List.of(within);
    }

    private static String unpromoted(String text) {
        return PROMOTED.matcher(text).replaceAll("");
    }

    /** What each item says, both with its headings and without them. */
    public static Stream<String> texts(Path file) {
        return items(Io.text(file)).flatMap(item -> Stream.of(item.whole(), item.text()));
    }

    /** What each item says by itself. */
    public static Stream<String> items(Path file) {
        return items(Io.text(file)).map(Outline.Item::text);
    }

    private static Stream<Outline.Item> items(String text) {
        return Outline.of(unpromoted(FrontMatter.parse(text).body())).stream();
    }
}
