package dev.crib.importer;

import dev.crib.config.Environment;
import dev.crib.disk.Io;
import dev.crib.store.Note;
import dev.crib.store.Place;
import dev.crib.text.CribException;
import dev.crib.text.Text;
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
public final class Harvest {
    public final String tool;
    public final List<Found> found = new ArrayList<>();
    public final List<String> unreadable = new ArrayList<>();
    private final Set<Path> read = new HashSet<>();

    Harvest(String tool) {
        this.tool = tool;
    }

    /** Looks in the usual places of every earlier tool, and in the given folders. */
    public static List<Harvest> everywhere(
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

    public static Harvest ofRules(Path claudeMd, boolean global) {
        var harvest = new Harvest("CLAUDE.md");
        harvest.found.addAll(ClaudeMd.read(claudeMd, global));
        return harvest;
    }

    /** Gives a file's text to a parser, if the file exists. */
    void from(Path file, Function<String, Stream<Found>> parser) {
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
                .filter(file -> Place.isMarkdown(file) && !Io.name(file).equalsIgnoreCase("README.md"))
                .toList();
    }
}
