package dev.crib.app;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.crib.agent.Agent;
import dev.crib.base.system.Config;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Problems;
import dev.crib.base.system.Program;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Mailboxes;
import dev.crib.feature.context.News;
import dev.crib.feature.context.Notice;
import dev.crib.feature.notes.Purge;
import dev.crib.feature.sync.RemoteConfig;
import dev.crib.feature.sync.Sync;
import dev.crib.feature.sync.SyncReport;
import dev.crib.feature.sync.SyncScope;
import dev.crib.memory.search.Sources;
import dev.crib.memory.store.KnownCheckouts;
import dev.crib.memory.store.LiveSession;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Project;
import dev.crib.memory.store.Scope;
import io.smallrye.mutiny.Uni;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/** Sync between machines, joined to the rest of Crib. */
public record Machines(
        Environment environment,
        Sessions sessions,
        KnownCheckouts checkouts,
        Sources sources,
        Supplier<Config> config,
        Problems problems,
        Purge purge) {
    /** What would leave this machine. */
    public record Travelling(List<Project> projects, boolean conversations) {}

    public RemoteConfig remote() {
        return RemoteConfig.read(sessions.store().layout());
    }

    public Travelling travelling() {
        var projects = new ArrayList<>(sessions.projects().all());
        projects.removeIf(project -> sessions.pauses().isExcluded(project.id()));
        return new Travelling(projects, config.get().isOn(Setting.SYNC_CONVERSATIONS));
    }

    /** {@code machine} is "" for its host name. */
    public Sync.Address address(String url, String machine) {
        return new Sync.Address(url, Text.line(machine.isBlank() ? hostName() : machine, 60));
    }

    /** Asked of the system, because Java's own call waits on a look-up. */
    private String hostName() {
        return Program.run(environment.variables(), environment.home(), Duration.ofSeconds(5), List.of("uname", "-n"))
                .output();
    }

    public void connect(Sync.Address address) {
        sync().connect(address);
    }

    /** Syncs, and lets live sessions know what has arrived. */
    public Uni<SyncReport> sync(Sync.Request request) {
        return sync().run(request)
                .invoke(report -> report.changedInstructions.ifPresent(file -> {
                    for (LiveSession session : sessions.live().all()) {
                        if (!sessions.live().isOver(session))
                            new Mailboxes(sessions.store()).post(session.id(), new Notice.InstructionsChanged(file));
                    }
                }));
    }

    /** For the service, which has nobody to print to. It does nothing while no remote is set or sync is paused. */
    public Uni<Void> syncInBackground() {
        RemoteConfig before = remote();
        if (!before.exists() || before.paused()) return Uni.createFrom().voidItem();
        var news = new News(sessions.store().layout());
        return sync(Sync.Request.of(Sync.Mode.BOTH_WAYS))
                .invoke(report -> {
                    report.news().forEach(news::add);
                    report.heldBack.forEach((name, reason) -> {
                        if (!before.heldBack().containsKey(name)) news.add(name + " is not synced: " + reason + ".");
                    });
                })
                .replaceWithVoid();
    }

    /** The incoming changes at these paths, or all that wait, each with its version. */
    public Map<String, String> waiting(List<String> paths) {
        var held = new TreeMap<>(remote().held());
        for (String path : paths) {
            if (!held.containsKey(path))
                throw new CribException(path + " is not waiting. `crib sync` fetches and lists what is.");
        }
        if (held.isEmpty()) throw new CribException("Nothing is waiting. `crib sync` fetches and lists what is.");
        if (!paths.isEmpty()) held.keySet().retainAll(paths);
        return held;
    }

    public String textOf(String version) {
        return sync().text(version);
    }

    public List<Sync.Commit> log() {
        return sync().log(30);
    }

    public void setPaused(boolean paused) {
        sync().setPaused(paused);
    }

    private Sync sync() {
        return new Sync(environment, sessions.store(), sessions.projects(), problems, this::scope, purge::tombstoned);
    }

    private SyncScope scope() {
        Agent agent = sessions.agents().first();
        NoteStore store = sessions.store();
        Set<Path> present = checkouts.all().stream()
                .filter(seen -> Files.isDirectory(seen.main()))
                .map(seen -> agent.files().memoryOf(seen.main()))
                .collect(toSet());
        // Of several clones of one project, the one that is still there and has memory.
        Comparator<Path> preferred =
                comparing((Path folder) -> !Files.exists(folder)).thenComparing(folder -> folder);
        var memory = new HashMap<Scope, Path>();
        sources.foreign().forEach((folder, project) -> {
            if (present.contains(folder)) memory.merge(project, folder, BinaryOperator.minBy(preferred));
        });
        Set<Scope> excluded = sessions.projects().ids().stream()
                .filter(sessions.pauses()::isExcluded)
                .collect(toSet());
        var ownFiles = agent.setup(store.layout(), store.disk()).ownFiles();
        return new SyncScope(store.layout(), agent, config.get(), memory, excluded, ownFiles);
    }
}
