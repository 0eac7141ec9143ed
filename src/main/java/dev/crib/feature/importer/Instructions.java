package dev.crib.feature.importer;

import static java.util.function.Predicate.not;

import dev.crib.base.git.Checkout;
import dev.crib.base.system.Io;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Key;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Origin;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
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
        source.from(file, text -> PROMOTED.matcher(text).replaceAll(""), text -> {
            List<String> reach = reach(file, text, global);
            return items(text)
                    .map(item -> note(item, reach, Io.modified(file)))
                    .map(note -> global ? ImportedNote.global(note) : ImportedNote.in(Io.parent(file), note));
        });
        return source;
    }

    private static FrontMatter note(Outline.Item item, List<String> reach, Instant written) {
        boolean instructs = INSTRUCTS.matcher(item.text()).find()
                || INSTRUCTS.matcher(item.whole()).find();
        List<String> headings = Stream.concat(
                        Stream.of(String.join(", ", reach)).filter(not(String::isEmpty)), item.headings().stream())
                .toList();
        return ImportedNote.by(
                        Origin.PERSON,
                        instructs ? Kind.RULE : Kind.FACT,
                        "",
                        new Outline.Item(headings, item.leadIn(), item.text()).whole(),
                        written)
                .with(
                        Keys.TOPIC,
                        item.headings().isEmpty()
                                ? ""
                                : Text.slug(item.headings().getLast()))
                .with(Keys.FILES, reach)
                .with(Keys.CONFIDENCE, "0.6");
    }

    /**
     * The files that it is for: those that its front matter names, or else its folder, unless that is the project's.
     */
    private static List<String> reach(Path file, String text, boolean global) {
        FrontMatter content = FrontMatter.parse(text);
        List<String> named = Stream.of("paths", "globs")
                .flatMap(key -> content.get(Key.list(key)).stream())
                .toList();
        if (!named.isEmpty() || global) return named;
        Path folder = Io.real(Io.parent(file));
        return Checkout.around(folder, folder.getRoot())
                // A hidden folder, such as the agent's own, speaks for the one that holds it.
                .map(checkout -> ("/" + checkout.root().relativize(folder) + "/")
                        .replaceFirst("/[./].*", "/")
                        .substring(1))
                .filter(not(String::isEmpty))
                .stream()
                .toList();
    }

    /** What each item says, both with its headings and without them. */
    public static Stream<String> texts(Path file) {
        return items(Io.text(file)).flatMap(item -> Stream.of(item.whole(), item.text()));
    }

    private static Stream<Outline.Item> items(String text) {
        return Outline.of(PROMOTED.matcher(FrontMatter.parse(text).body()).replaceAll("")).stream();
    }
}
