package dev.crib.feature.importer;

import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What has been found of one tool's data. A file that cannot be read is named, and the rest go on. */
public final class ImportSource {
    public final String tool;
    public final List<ImportedNote> found = new ArrayList<>();
    public final List<String> unreadable = new ArrayList<>();
    private final Set<Path> read = new HashSet<>();

    ImportSource(String tool) {
        this.tool = tool;
    }

    /** Looks in the usual places of every earlier tool, and in the given folders. */
    public static List<ImportSource> everywhere(
            Environment environment, Path claude, List<Path> folders, Map<Path, Scope> projectMemory) {
        var places = new ArrayList<>(List.of(claude));
        environment.path("CLAUDE_MEMORY_DIR").ifPresent(places::add);
        Stream.of(claude.resolve("skills"), claude.resolve("plugins"), environment.home())
                .flatMap(parent -> Io.list(parent).stream())
                .filter(folder -> Text.lower(Io.name(folder)).matches(".*me(m)?ory.*"))
                .forEach(places::add);
        places.addAll(folders);
        List<Path> roots = places.stream()
                .flatMap(folder -> Stream.of(folder, folder.resolve("memory"), folder.resolve("Meory/memory")))
                .filter(Files::isDirectory)
                .distinct()
                .toList();
        List<Path> homes =
                Stream.concat(Stream.of(claude), folders.stream()).distinct().toList();
        return Stream.of(
                        MemoryEngine.read(homes, projectMemory),
                        TopicFiles.read(roots),
                        Ccmem.read(roots),
                        MemorySkill.read(roots),
                        MemoryBank.read(homes))
                .filter(source -> !source.found.isEmpty() || !source.unreadable.isEmpty())
                .toList();
    }

    /** Gives a Markdown file to a parser, if the file exists. */
    void page(Path file, Function<SourcePage, Stream<ImportedNote>> parser) {
        from(file, text -> text, text -> parser.apply(SourcePage.of(file, text)));
    }

    /** {@code prose} gives the file's words, a line for each statement. None of them is lost. */
    void from(Path file, UnaryOperator<String> prose, Function<String, Stream<ImportedNote>> parser) {
        if (!Files.isRegularFile(file) || !read.add(Io.real(file))) return;
        try {
            if (Io.size(file) > Note.MAX_BYTES / 2)
                throw new CribException("it is over " + (Note.MAX_BYTES >> 21) + " MB");
            String text =
                    Text.decodePlain(Files.readAllBytes(file)).orElseThrow(() -> new CribException("it is not UTF-8"));
            add(file, parser.apply(text).toList(), prose.apply(text));
        } catch (IOException | CribException | InvalidPathException e) {
            unreadable.add(file + ": " + CribException.describe(e));
        }
    }

    private void add(Path file, List<ImportedNote> parsed, String prose) {
        var notes = new ArrayList<>(parsed);
        notes.removeIf(note -> note.content().body().isBlank());
        String rest = Remainder.of(SourcePage.COMMENT.matcher(prose).replaceAll(""), notes);
        // Comments were hidden from the agent, and stay so.
        List<String> comments = SourcePage.COMMENT
                .matcher(prose)
                .results()
                .map(comment -> comment.group(1).strip())
                .toList();
        if (!notes.isEmpty())
            notes.set(0, notes.getFirst().with(notes.getFirst().content().with(ImportedNote.COMMENTS, comments)));
        found.addAll(notes);
        if (rest.isEmpty()) return;
        FrontMatter left = ImportedNote.note(Kind.FACT, "The rest of " + Io.name(file), rest, Io.modified(file))
                .with(Keys.STATUS, ImportedNote.ARCHIVED);
        ImportedNote place = parsed.isEmpty() ? ImportedNote.named("", left) : parsed.getFirst();
        found.add(place.with(left));
    }

    static List<Path> markdown(Path folder) {
        return Io.list(folder).stream()
                .filter(file -> NoteLocation.isMarkdown(file) && !Io.name(file).equalsIgnoreCase("README.md"))
                .toList();
    }
}
