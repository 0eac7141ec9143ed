package dev.crib.agent.claude;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.agent.Setup;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Finding;
import dev.crib.base.system.Io;
import dev.crib.base.system.JsonDocument;
import dev.crib.base.system.Layout;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Crib's place in Claude Code's settings, commands and skills. */
final class Installer implements Setup {
    private static final String SERVERS = "mcpServers";

    private final Environment environment;
    private final Layout layout;
    private final Predecessors predecessors;
    private final ClaudeFiles claude;
    private final Disk disk;
    private Manifest manifest;

    Installer(Environment environment, Layout layout, Disk disk) {
        this.environment = environment;
        this.layout = layout;
        this.claude = new ClaudeFiles(environment);
        this.disk = disk;
        this.manifest = Manifest.read(layout);
        this.predecessors = new Predecessors(claude, manifest, layout.local("backups/predecessors"), disk);
    }

    @Override
    public List<String> programs() {
        return SettingsEntries.programs(Io.tree(claude.settings()));
    }

    @Override
    public void writePlugin(Path folder) {
        Plugin.write(folder, disk);
    }

    /** Installing again would change exactly what is missing. */
    @Override
    public List<Finding> check() {
        try {
            if (disablesHooks(JsonDocument.read(claude.settings())))
                return List.of(Finding.of("hooks", "disableAllHooks is set", "remove it from " + claude.settings()));
            if (isPluginEnabled() && !Files.exists(layout.manifest())) return List.of();
            Disk preview = Disk.preview();
            new Installer(environment, layout, preview).install(new Options(Optional.empty(), false, false));
            return preview.planned().stream()
                    .map(Disk.Operation::path)
                    .filter(file -> !file.startsWith(layout.root()))
                    .map(file -> Finding.of(
                            Io.name(file).endsWith(".md") ? "commands" : "hooks",
                            "Crib's part of " + file + " is missing or out of date",
                            "crib install"))
                    .toList();
        } catch (CribException e) {
            return List.of(Finding.of("settings", CribException.describe(e), "correct the file"));
        }
    }

    @Override
    public List<String> predecessors() {
        List<String> hooks =
                predecessors.hooks(JsonDocument.read(claude.settings()).tree());
        return Stream.concat(hooks.stream(), predecessors.commands().stream()).toList();
    }

    private static boolean disablesHooks(JsonDocument settings) {
        return Json.flag(settings.tree(), "disableAllHooks");
    }

    private boolean isPluginEnabled() {
        return Io.tree(claude.settings())
                .path("enabledPlugins")
                .propertyStream()
                .anyMatch(plugin ->
                        plugin.getKey().startsWith("crib@") && plugin.getValue().asBoolean());
    }

    @Override
    public List<String> install(Options options) {
        var remarks = new ArrayList<String>();
        JsonDocument settings = JsonDocument.read(claude.settings());
        if (options.replace()) predecessors.removeHooks(settings.tree());
        Manifest.add(manifest.rules(), SettingsEntries.add(settings, environment.program()));
        boolean statusLine = options.statusLine() || SettingsEntries.hasOurStatusLine(settings.tree());
        if (statusLine && !SettingsEntries.addStatusLine(settings.tree(), environment.program()))
            remarks.add("Kept your own status line. It can call `crib statusline`.");
        JsonDocument state = JsonDocument.read(claude.state());
        ObjectNode servers = state.object(SERVERS);
        if (servers.has("crib") && !isOurs(servers.path("crib")))
            remarks.add("Kept your own MCP server named crib; Crib's is not registered.");
        else
            servers.withObjectProperty("crib")
                    .put("type", "stdio")
                    .put("command", environment.program().toString())
                    .putArray("args")
                    .add("mcp");
        List<String> replaced = options.replace() ? predecessors.commands() : List.of();
        // The first of these that is set decides.
        String locale =
                Text.join(" ", environment.get("LC_ALL"), environment.get("LC_MESSAGES"), environment.get("LANG"));
        boolean chinese = options.chinese().or(manifest::chinese).orElse(locale.startsWith("zh"));
        manifest = manifest.inChinese(chinese);
        Map<String, String> files = SlashCommands.files(chinese, List.of());
        write(settings, remarks);
        write(state, remarks);
        Manifest.add(manifest.replacedFiles(), replaced);
        manifest.save(layout, disk);
        predecessors.setAside(replaced);
        installFiles(files, replaced, remarks);
        if (disablesHooks(settings))
            remarks.add("disableAllHooks is set in " + settings.file() + ", so Crib stays idle until you remove it.");
        if (isPluginEnabled())
            remarks.add(
                    "The Crib plugin is enabled too. It stays idle from now on; `claude plugin uninstall crib` removes it.");
        return remarks;
    }

    private void installFiles(Map<String, String> files, List<String> replaced, List<String> remarks) {
        var writes = new LinkedHashMap<Path, String>();
        files.forEach((name, text) -> {
            Path file = claude.file(name);
            boolean current = Io.text(file).equals(text);
            if (!current && Io.isTaken(file) && !isUnchanged(name) && !replaced.contains(name)) {
                remarks.add("Kept your own " + file + "; Crib's version is not installed.");
                return;
            }
            if (!current) writes.put(file, text);
            manifest.files().put(name, Ids.hash(text));
            for (Path folder = Io.parent(file); !Files.exists(folder); folder = Io.parent(folder)) {
                if (folder.equals(claude.root())) break;
                Manifest.add(manifest.folders(), List.of(folder));
            }
        });
        writes.forEach(disk::write);
        for (String name : List.copyOf(manifest.files().keySet())) {
            if (files.containsKey(name)) continue;
            if (isUnchanged(name)) disk.delete(claude.file(name));
            manifest.files().remove(name);
        }
        manifest.save(layout, disk);
    }

    @Override
    public List<String> uninstall() {
        var remarks = new ArrayList<String>();
        JsonDocument settings = JsonDocument.read(claude.settings());
        List<String> rules = Files.exists(layout.manifest()) ? manifest.rules() : SettingsEntries.RULES;
        SettingsEntries.remove(settings.tree(), rules, original(settings));
        predecessors.restoreHooks(settings);
        JsonDocument state = JsonDocument.read(claude.state());
        if (state.tree().path(SERVERS) instanceof ObjectNode servers && isOurs(servers.path("crib"))) {
            servers.remove("crib");
            SettingsEntries.prune(state.tree(), SERVERS, original(state));
        }
        restore(settings, remarks);
        restore(state, remarks);
        Map<String, String> current = SlashCommands.files(true, List.of());
        var names = new LinkedHashSet<>(manifest.files().keySet());
        names.addAll(current.keySet());
        for (String name : names) {
            Path file = claude.file(name);
            if (isUnchanged(name) || Io.text(file).equals(current.get(name))) disk.delete(file);
            else if (Files.exists(file) && manifest.files().containsKey(name))
                remarks.add("Kept " + file + ", which you have edited.");
        }
        predecessors.restoreCommands(remarks);
        manifest.folders().stream()
                .sorted(Comparator.reverseOrder())
                .filter(Io::isEmptyFolder)
                .forEach(disk::delete);
        disk.delete(layout.manifest());
        return remarks;
    }

    @Override
    public Set<Path> ownFiles() {
        return manifest.files().keySet().stream()
                .filter(this::isUnchanged)
                .map(claude::file)
                .collect(toSet());
    }

    private static boolean isOurs(JsonNode server) {
        return SettingsEntries.runsCrib(server, "mcp");
    }

    private boolean isUnchanged(String name) {
        return Io.bytes(claude.file(name))
                .map(Ids::hash)
                .equals(Optional.of(manifest.files().getOrDefault(name, "")));
    }

    private void write(JsonDocument document, List<String> remarks) {
        if (!document.isChanged()) return;
        String name = document.file().toString();
        backUp(document, remarks).ifPresent(backup -> manifest.originals().putIfAbsent(name, backup));
        // First, so that a crash leaves nothing installed that uninstalling does not know of.
        manifest.save(layout, disk);
        replace(document, Optional.of(document.render()));
    }

    /** If nothing else has changed since, the file gets its original bytes back, or goes if Crib made it. */
    private void restore(JsonDocument document, List<String> remarks) {
        if (!document.isChanged()) return;
        backUp(document, remarks);
        boolean asBefore = manifest.originals().containsKey(document.file().toString())
                && document.tree().equals(original(document));
        replace(document, asBefore ? originalBytes(document) : Optional.of(document.render()));
    }

    private void replace(JsonDocument document, Optional<byte[]> content) {
        Path file = document.file();
        if (!Arrays.equals(Io.bytes(file).orElse(null), document.bytes().orElse(null)))
            throw new CribException(file + " changed while Crib was editing it. Run this again.");
        content.ifPresentOrElse(bytes -> disk.write(file, bytes), () -> disk.delete(Io.real(file)));
    }

    private ObjectNode original(JsonDocument document) {
        return JsonDocument.parse(document.file(), originalBytes(document).orElse(new byte[0]));
    }

    private Optional<byte[]> originalBytes(JsonDocument document) {
        return Io.bytes(
                Path.of(manifest.originals().getOrDefault(document.file().toString(), "")));
    }

    /** In Crib's own folder: Claude Code sweeps other people's files out of its {@code backups}. */
    private Optional<String> backUp(JsonDocument document, List<String> remarks) {
        if (document.bytes().isEmpty()) return Optional.of("");
        // This file holds credentials, so it is never copied. Claude Code backs it up itself.
        if (document.file().equals(claude.state())) return Optional.empty();
        Path backup = layout.local("backups")
                .resolve(Dates.fileStamp(environment.clock().instant()) + "-" + Io.name(document.file()));
        disk.write(backup, document.bytes().get());
        if (!disk.isPreview()) remarks.add("Backed up " + document.file() + " to " + backup + ".");
        return Optional.of(backup.toString());
    }
}
