package dev.crib.app;

import static java.util.Comparator.comparingInt;

import dev.crib.base.system.Config;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Progress;
import dev.crib.feature.capture.Backfill;
import dev.crib.feature.capture.Habits;
import dev.crib.feature.importer.ImportSource;
import dev.crib.feature.importer.Importer;
import dev.crib.feature.importer.Instructions;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Sources;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.KnownCheckouts;
import dev.crib.memory.store.ProjectLocator;
import dev.crib.memory.store.Scope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Taking in what was there before Crib: transcripts, other tools' memory, and files of instructions. */
public record Intake(Caller caller, Backfill backfill, KnownCheckouts checkouts, Sources sources, Config config) {
    /** A project's recorded conversations. */
    public record Remembered(Scope project, int sessions, String latest) {}

    public int transcripts() {
        return caller.sessions().agents().transcripts().size();
    }

    public Backfill.Report backfill(Progress progress) {
        Backfill.Report report = backfill.run(progress);
        caller.background().awaitWrites();
        if (report.updated() > 0 && config.isOn(Setting.LEARN))
            caller.sessions()
                    .projects()
                    .ids()
                    .forEach(project -> Habits.detect(
                            caller.store(), caller.memories().index().catalog(), project));
        return report;
    }

    /** Those with the most first. */
    public List<Remembered> remembered() {
        Catalog catalog = caller.catalog();
        return caller.sessions().projects().ids().stream()
                .flatMap(project -> {
                    Filter sessions = Filter.LIVE.kind(Kind.SESSION).scope(project);
                    return catalog
                            .newest(sessions)
                            .map(latest -> new Remembered(project, catalog.count(sessions), latest.title()))
                            .stream();
                })
                .sorted(comparingInt(Remembered::sessions).reversed())
                .toList();
    }

    /** A file is read as instructions. A folder, or no path at all, has the tools' usual places searched too. */
    public List<ImportSource> find(List<String> given) {
        Path agentFolder = caller.sessions().agents().first().files().root();
        List<Path> paths = given.stream().map(caller.environment()::resolve).toList();
        for (Path path : paths) {
            if (!Files.exists(path)) throw new CribException("There is no " + path + ". Check the path.");
        }
        List<Path> folders = paths.stream().filter(Files::isDirectory).toList();
        Stream<ImportSource> files = paths.stream()
                .filter(Files::isRegularFile)
                .map(file -> Instructions.read(file, file.startsWith(agentFolder)));
        if (folders.isEmpty() && !paths.isEmpty()) return files.toList();
        List<Path> searched = Stream.of(
                        folders.stream(),
                        Stream.of(caller.place().root()),
                        checkouts.all().stream().map(KnownCheckouts.Sighting::main))
                .flatMap(Function.identity())
                .toList();
        return Stream.concat(
                        files,
                        ImportSource.everywhere(caller.environment(), agentFolder, searched, sources.foreign())
                                .stream())
                .toList();
    }

    public List<Importer.Report> add(List<ImportSource> found, Progress progress) {
        if (found.isEmpty()) return List.of();
        ProjectLocator locator = caller.sessions().locator();
        // So that notes which name this project find it.
        if (caller.place().checkout().isPresent())
            locator.register(caller.place().root(), "");
        Catalog catalog = caller.catalog();
        var importer = new Importer(caller.store(), locator, caller.sessions().projects());
        return found.stream()
                .map(source -> importer.add(source, catalog, progress))
                .toList();
    }
}
