package dev.crib.feature.importer;

import dev.crib.base.system.Io;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Prose;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The rules of a CLAUDE.md: its list items and the paragraphs that instruct, each filed under its heading. */
public final class ClaudeMd {
    private static final Pattern PROMOTED =
            Pattern.compile("(?s)<!-- (crib|memory-sync): ?start -->.*?<!-- \\1: ?end -->");
    private static final Pattern INSTRUCTS = Pattern.compile(
            "(?i)^(?:use|run|prefer|keep|write|avoid|add|follow|ensure|make|check|ask|commit|test|put|name|no)\\b|\\b(?:always|never|must|should|do not|don't|only)\\b|不要|必须|必須|务必|務必|禁止|一律|请|請|使用|ください|こと|しない");

    private ClaudeMd() {}

    public static List<ImportedNote> read(Path file, boolean global) {
        String text = PROMOTED.matcher(FrontMatter.parse(Io.text(file)).body()).replaceAll("");
        return Prose.blocks(text).stream()
                .filter(block -> Text.tokens(block.text()) >= 3
                        && !block.text().matches("@\\S+|.*[:：]")
                        && (block.listItem() || INSTRUCTS.matcher(block.text()).find()))
                .map(block -> {
                    // "Never:" above a list is part of each item's meaning.
                    String rule = block.leadIn().matches(".{1,120}[:：]")
                            ? block.leadIn() + " " + block.text()
                            : INSTRUCTS.matcher(block.heading()).find()
                                    ? block.heading() + ": " + block.text()
                                    : block.text();
                    FrontMatter note = ImportedNote.note(
                                    INSTRUCTS.matcher(rule).find() ? Kind.RULE : Kind.FACT, "", rule, Io.modified(file))
                            .with("origin", "person")
                            .with("topic", Text.slug(block.heading()))
                            .with("confidence", "0.6");
                    return global ? ImportedNote.global(note) : ImportedNote.in(Optional.of(Io.parent(file)), note);
                })
                .toList();
    }
}
