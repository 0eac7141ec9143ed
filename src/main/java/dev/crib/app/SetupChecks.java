package dev.crib.app;

import dev.crib.agent.claude.Installer;
import dev.crib.agent.claude.JsonDocument;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.ServiceClient;
import dev.crib.base.system.ServiceControl;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.feature.importer.ClaudeMd;
import dev.crib.feature.sync.RemoteConfig;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Likeness;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Workplace;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks of the installation around the memory. */
public record SetupChecks(Crib crib, Workplace site) {
    public Stream<Finding> run() {
        return Stream.of(
                        installation(),
                        service(),
                        index(),
                        sync(),
                        repeatedRules(),
                        crib.configFile.faults().stream()
                                .map(fault -> Finding.of("settings", fault, "edit " + crib.layout.config())))
                .flatMap(Function.identity());
    }

    /** Installing again would change exactly what is missing. */
    private Stream<Finding> installation() {
        try {
            if (JsonDocument.read(crib.claude.settings())
                    .tree()
                    .path("disableAllHooks")
                    .asBoolean())
                return Stream.of(
                        Finding.of("hooks", "disableAllHooks is set", "remove it from " + crib.claude.settings()));
            Disk preview = Disk.preview();
            var installer = new Installer(crib.environment, preview);
            if (installer.isPluginEnabled() && !Files.exists(crib.layout.manifest())) return Stream.empty();
            installer.install(Installer.Options.AS_BEFORE);
            return preview.planned().stream()
                    .filter(change -> !change.contains(crib.layout.root().toString()))
                    .map(change -> change.replaceFirst("^\\w+ ", ""))
                    .map(file -> Finding.of(
                            file.endsWith(".md") ? "commands" : "hooks",
                            "Crib's part of " + file + " is missing or out of date",
                            "crib install"));
        } catch (CribException e) {
            return Stream.of(Finding.of("settings", CribException.describe(e), "correct the file"));
        }
    }

    /** It is started on demand, so that it is not running is no fault; that it cannot start is. */
    private Stream<Finding> service() {
        boolean failing = Io.size(ServiceControl.attempts(crib.layout)) > 1
                && crib.config().isOn(Setting.SERVICE)
                && new ServiceClient(crib.layout).ping().isEmpty();
        return failing
                ? Stream.of(Finding.fixable(
                        "service",
                        "it has failed to start; the log is " + crib.log.file(),
                        new ServiceControl(crib.environment)::start))
                : Stream.empty();
    }

    private Stream<Finding> index() {
        return crib.index.isSound()
                ? Stream.empty()
                : Stream.of(Finding.fixable("index", "it is damaged", crib.index::rebuild));
    }

    private Stream<Finding> sync() {
        var link = new RemoteConfig(crib.layout);
        return Stream.concat(
                Stream.of(link.lastError())
                        .filter(error -> !error.isEmpty())
                        .map(error -> Finding.of("sync", error, "crib sync")),
                link.held().keySet().stream()
                        .map(name -> Finding.of("sync", name + " waits for you", "crib sync accept --dry-run")));
    }

    private Stream<Finding> repeatedRules() {
        List<String> rules = Stream.of(
                        crib.claude.root(), site.root(), site.root().resolve(".claude"))
                .flatMap(folder -> ClaudeMd.read(folder.resolve("CLAUDE.md"), true).stream())
                .map(rule -> rule.content().body())
                .toList();
        return crib
                .index
                .catalog()
                .notes(Filter.LIVE.scopes(site.scopes()).kinds(Kind.KNOWLEDGE).marked(Filter.Mark.BRIEFABLE), 200)
                .stream()
                .filter(note -> rules.stream()
                        .map(rule -> Likeness.of(rule, note.lead()))
                        .anyMatch(likeness -> likeness.overlap() >= 0.8 && !likeness.contradicts()))
                .map(note -> Finding.of(
                        "repeated", note.id() + " is in a CLAUDE.md too: " + note.title(), "crib forget " + note.id()));
    }
}
