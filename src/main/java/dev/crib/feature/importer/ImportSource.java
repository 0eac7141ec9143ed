package dev.crib.feature.importer;

import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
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
            Environment environment, List<Path> folders, Map<Path, String> projectMemory) {
        Path claude = environment.claudeFolder();
        Stream<Path> installs = Stream.of(claude.resolve("skills"), claude.resolve("plugins"), environment.home())
                .flatMap(parent -> Io.list(parent).stream())
                .filter(folder -> Text.lower(Io.name(folder)).matches(".*me(m)?ory.*"));
        List<Path> roots = Stream.of(
                        Stream.of(claude), environment.path("CLAUDE_MEMORY_DIR").stream(), installs, folders.stream())
                .flatMap(Function.identity())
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
                .filter(harvest -> !harvest.found.isEmpty() || !harvest.unreadable.isEmpty())
                .toList();
    }

    public static ImportSource ofRules(Path claudeMd, boolean global) {
        var harvest = new ImportSource("CLAUDE.md");
        harvest.found.addAll(ClaudeMd.read(claudeMd, global));
        return harvest;
    }

    /** Gives a file's text to a parser, if the file exists. */
    void from(Path file, Function<String, Stream<ImportedNote>> parser) {
        if (!Files.isRegularFile(file) || !read.add(Io.real(file))) return;
        try {
            if (Io.size(file) > Note.MAX_BYTES / 2)
                throw new CribException("it is over " + (Note.MAX_BYTES >> 21) + " MB");
            String text = Files.readString(file).replace("\uFEFF", "").replace("\r\n", "\n");
            found.addAll(parser.apply(text)
                    .filter(note -> !note.content().body().isBlank())
                    .toList());
        } catch (CharacterCodingException _) {
            unreadable.add(file + ": it is not UTF-8");
        } catch (IOException | CribException | InvalidPathException e) {
            unreadable.add(file + ": " + CribException.describe(e));
        }
    }

    static List<Path> markdown(Path folder) {
        return Io.list(folder).stream()
                .filter(file -> NoteLocation.isMarkdown(file) && !Io.name(file).equalsIgnoreCase("README.md"))
                .toList();
    }
}
