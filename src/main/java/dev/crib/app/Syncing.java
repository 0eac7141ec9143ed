package dev.crib.app;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.agent.claude.Installer;
import dev.crib.base.text.Json;
import dev.crib.feature.context.News;
import dev.crib.feature.sync.RemoteConfig;
import dev.crib.feature.sync.Sync;
import dev.crib.feature.sync.SyncReport;
import dev.crib.feature.sync.SyncScope;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Project;
import dev.crib.memory.store.Tombstones;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Sync, joined to the rest of Crib. */
public record Syncing(Crib crib) {
    public Sync sync() {
        return new Sync(new Sync.Parts(
                crib.environment,
                crib.store,
                crib.projects,
                crib.problems,
                this::projectMemory,
                this::table,
                this::purgeTombstoned));
    }

    /** Syncs, and lets live windows know what arrived. */
    public SyncReport run(Sync.Mode mode, Map<String, String> accepted) {
        try {
            SyncReport report = sync().run(mode, accepted);
            if (report.changedClaudeMd() && !crib.store.disk().isPreview()) {
                ObjectNode notice = Json.object()
                        .put(
                                "text",
                                crib.claude.root().resolve("CLAUDE.md")
                                        + " was changed on another machine after this conversation loaded it.");
                crib.windows.all().stream()
                        .filter(window -> !window.isOver())
                        .forEach(window -> crib.mailboxes.post(window.session(), "claude-md", notice));
            }
            return report;
        } finally {
            crib.publish("");
        }
    }

    /** For the service, which has nobody to print to. */
    public void inBackground() {
        var link = new RemoteConfig(crib.layout);
        if (!link.exists() || link.isPaused() || link.isBackingOff()) return;
        try {
            SyncReport report = run(Sync.Mode.BOTH_WAYS, Map.of());
            var news = new News(crib.layout);
            report.news().forEach(news::add);
            report.heldBack.forEach((name, reason) -> {
                if (!link.wasHeldBack(name)) news.add(name + " is not synced: " + reason + ".");
            });
        } catch (RuntimeException e) {
            crib.log.failure("sync", e);
        }
    }

    /** The projects that would leave this machine. */
    public List<Project> travelling() {
        return crib.projects.all().stream()
                .filter(project -> !crib.pauses.isExcluded(project.id()))
                .toList();
    }

    /** Of several clones of one project, the one that is still there and has memory. */
    private Map<String, Path> projectMemory() {
        Set<Path> present = crib.sightings.all().stream()
                .filter(seen -> Files.isDirectory(seen.main()))
                .map(seen -> crib.claude.memoryOf(seen.main()))
                .collect(toSet());
        return crib.sources.foreign().entrySet().stream()
                .filter(folder -> present.contains(folder.getKey()))
                .collect(toMap(
                        Map.Entry::getValue,
                        Map.Entry::getKey,
                        BinaryOperator.minBy(comparing((Path folder) -> !Files.exists(folder))
                                .thenComparing(folder -> folder))));
    }

    private SyncScope table(Map<String, Path> projectMemory) {
        Set<String> excluded =
                crib.projects.ids().stream().filter(crib.pauses::isExcluded).collect(toSet());
        return new SyncScope(
                crib.layout,
                crib.claude,
                crib.config(),
                projectMemory,
                excluded,
                new Installer(crib.environment, crib.store.disk()).ownFiles());
    }

    /** A file that was made anew after a purge, under the same name, is another note. */
    private void purgeTombstoned() {
        crib.index.reconcile();
        var tombstones = new Tombstones(crib.store);
        List<Note> doomed = crib.index.catalog().notes(Filter.ANY.ids(tombstones.ids())).stream()
                .filter(note -> !note.place().foreign()
                        && tombstones
                                .purged(note.id())
                                .filter(note.created()::isBefore)
                                .isPresent())
                .toList();
        if (!doomed.isEmpty()) crib.purge().notes(doomed);
    }
}
