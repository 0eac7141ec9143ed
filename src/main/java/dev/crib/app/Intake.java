package dev.crib.app;

import static java.util.Comparator.comparingInt;

import dev.crib.base.text.CribException;
import dev.crib.base.text.Progress;
import dev.crib.feature.capture.Backfill;
import dev.crib.feature.importer.ImportSource;
import dev.crib.feature.importer.Importer;
import dev.crib.feature.importer.Instructions;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Sources;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.KnownCheckouts;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.ProjectLocator;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Taking in what was there before Crib: transcripts, other tools' memory, and files of instructions. */
public record Intake(Caller caller, Backfill backfill, KnownCheckouts checkouts, Sources sources) {
    /** A project's recorded conversations. */
    public record Remembered(Scope project, int sessions, String latest) {}

    public int transcripts() {
        return caller.sessions().agents().transcripts().size();
    }

    public Backfill.Report backfill(Progress progress) {
        Backfill.Report report = backfill.run(progress);
        caller.background().awaitWrites();
        return report;
    }

    /** Those with the most first. */
    public List<Remembered> remembered() {
        Catalog catalog = caller.catalog();
        var remembered = new ArrayList<Remembered>();
        for (Scope project : caller.projects().ids()) {
            Filter sessions = Filter.LIVE.kind(Kind.SESSION).scope(project);
            Optional<String> latest = catalog.newest(sessions).map(Note::title);
            latest.ifPresent(title -> remembered.add(new Remembered(project, catalog.count(sessions), title)));
        }
        remembered.sort(comparingInt(Remembered::sessions).reversed());
        return remembered;
    }

    /** A file is read as instructions. A folder, or no path at all, has the tools' usual places searched too. */
    public List<ImportSource> find(List<String> given) {
        Path agentFolder = caller.sessions().agents().first().files().root();
        var found = new ArrayList<ImportSource>();
        var folders = new ArrayList<Path>();
        for (String name : given) {
            Path path = caller.environment().resolve(name);
            if (!Files.exists(path)) throw new CribException("There is no " + path + ". Check the path.");
            if (Files.isDirectory(path)) folders.add(path);
            if (Files.isRegularFile(path)) found.add(Instructions.read(path, path.startsWith(agentFolder)));
        }
        if (folders.isEmpty() && !given.isEmpty()) return found;
        folders.add(caller.place().root());
        checkouts.all().forEach(seen -> folders.add(seen.main()));
        found.addAll(ImportSource.everywhere(caller.environment(), agentFolder, folders, sources.foreign()));
        return found;
    }

    public List<Importer.Report> add(List<ImportSource> found, Progress progress) {
        if (found.isEmpty()) return List.of();
        ProjectLocator locator = caller.sessions().locator();
        Workplace here = caller.place();
        // So that notes which name this project find it.
        if (here.checkout().isPresent()) locator.register(here.root(), "");
        Catalog catalog = caller.catalog();
        var importer = new Importer(caller.store(), locator, caller.projects());
        return found.stream()
                .map(source -> importer.add(source, catalog, progress))
                .toList();
    }
}
