package dev.crib.agent.claude;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.crib.base.system.Autostart;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Environment;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Adds Crib to Claude Code's settings, commands and skills, and reverses that. It changes only what is its own. */
public final class Installer {
    private static final String RULES = "rules";
    private static final String SERVERS = "mcpServers";
    private static final String FOLDERS = "folders";

    /**
     * What the person chooses.
     *
     * @param chinese whether the commands are installed in Chinese too; if empty, as before or by the locale
     * @param replace whether earlier memory tools' hooks and commands are set aside
     */
    public record Options(Optional<Boolean> chinese, boolean statusLine, boolean replace) {
        public static final Options AS_BEFORE = new Options(Optional.empty(), false, false);
    }

    private final Environment environment;
    private final Predecessors predecessors;
    private final ClaudeFiles claude;
    private final Disk disk;
    private final Manifest manifest;

    public Installer(Environment environment, Disk disk) {
        this.environment = environment;
        this.claude = new ClaudeFiles(environment.claudeFolder());
        this.disk = disk;
        this.manifest = new Manifest(environment.layout());
        this.predecessors = new Predecessors(claude, manifest, environment.layout(), disk);
    }

    /** The hooks and commands of earlier memory tools that are in place. */
    public List<String> predecessors() {
        return Stream.concat(
                        predecessors.hooks(JsonDocument.read(claude.settings()).tree()).stream(),
                        predecessors.commands().stream())
                .toList();
    }

    public boolean isPluginEnabled() {
        return Io.json(claude.settings())
                .path("enabledPlugins")
                .propertyStream()
                .anyMatch(plugin ->
                        plugin.getKey().startsWith("crib@") && plugin.getValue().asBoolean());
    }

    /** Returns what the person should know. */
    public List<String> install(Options options) {
        var remarks = new ArrayList<String>();
        JsonDocument settings = JsonDocument.read(claude.settings());
        if (options.replace()) predecessors.removeHooks(settings.tree());
        manifest.add(RULES, SettingsEntries.add(settings, environment.program()));
        boolean statusLine = options.statusLine() || SettingsEntries.hasOurStatusLine(settings.tree());
        if (statusLine && !SettingsEntries.addStatusLine(settings.tree(), environment.program()))
            remarks.add("Kept your own status line. It can call `crib statusline`.");
        JsonDocument state = JsonDocument.read(environment.claudeState());
        ObjectNode servers = state.object(state.tree(), SERVERS);
        if (servers.has("crib") && !isOurs(servers.path("crib")))
            remarks.add("Kept your own MCP server named crib; Crib's is not registered.");
        else
            servers.withObjectProperty("crib")
                    .put("type", "stdio")
                    .put("command", environment.program().toString())
                    .set("args", Json.array(List.of("mcp")));
        List<String> replaced = options.replace() ? predecessors.commands() : List.of();
        String locale = Stream.of("LC_ALL", "LC_MESSAGES", "LANG")
                .map(environment::get)
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
        Map<String, String> files =
                SlashCommands.files(manifest.choice("chinese", options.chinese(), locale.startsWith("zh")), List.of());
        write(settings, remarks);
        write(state, remarks);
        predecessors.setAside(replaced);
        installFiles(files, replaced, remarks);
        if (settings.tree().path("disableAllHooks").asBoolean())
            remarks.add("disableAllHooks is set in " + settings.file() + ", so Crib stays idle until you remove it.");
        if (isPluginEnabled())
            remarks.add(
                    "The Crib plugin is enabled too. It stays idle from now on; `claude plugin uninstall crib` removes it.");
        return remarks;
    }

    private void installFiles(Map<String, String> files, List<String> replaced, List<String> remarks) {
        var writes = new LinkedHashMap<Path, String>();
        files.forEach((name, text) -> {
            Path file = claude.root().resolve(name);
            boolean current = Io.text(file).equals(text);
            if (!current
                    && Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                    && !isUnchanged(name)
                    && !replaced.contains(name)) {
                remarks.add("Kept your own " + file + "; Crib's version is not installed.");
                return;
            }
            if (!current) writes.put(file, text);
            manifest.files().put(name, Ids.hash(text));
            for (Path folder = Io.parent(file);
                    !Files.exists(folder) && !folder.equals(claude.root());
                    folder = Io.parent(folder)) {
                manifest.add(FOLDERS, List.of(folder.toString()));
            }
        });
        writes.forEach(disk::write);
        for (String name : manifest.files()
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> !files.containsKey(name))
                .toList()) {
            if (isUnchanged(name)) disk.delete(claude.root().resolve(name));
            manifest.files().remove(name);
        }
        manifest.save(disk);
    }

    public List<String> uninstall() {
        var remarks = new ArrayList<String>();
        JsonDocument settings = JsonDocument.read(claude.settings());
        SettingsEntries.remove(
                settings.tree(),
                manifest.exists() ? manifest.list(RULES) : SettingsEntries.rules(),
                original(settings));
        predecessors.restoreHooks(settings);
        JsonDocument state = JsonDocument.read(environment.claudeState());
        if (state.tree().path(SERVERS) instanceof ObjectNode servers && isOurs(servers.path("crib"))) {
            servers.remove("crib");
            SettingsEntries.prune(state.tree(), SERVERS, original(state));
        }
        restore(settings, remarks);
        restore(state, remarks);
        Map<String, String> current = SlashCommands.files(true, List.of());
        Stream.concat(manifest.files().propertyStream().map(Map.Entry::getKey), current.keySet().stream())
                .distinct()
                .forEach(name -> {
                    Path file = claude.root().resolve(name);
                    if (isUnchanged(name) || Io.text(file).equals(current.get(name))) disk.delete(file);
                    else if (Files.exists(file) && manifest.files().has(name))
                        remarks.add("Kept " + file + ", which you have edited.");
                });
        predecessors.restoreCommands(remarks);
        new Autostart(environment, disk).disable();
        manifest.list(FOLDERS).stream()
                .sorted(Comparator.reverseOrder())
                .map(Path::of)
                .filter(Io::isEmptyFolder)
                .forEach(disk::delete);
        manifest.delete(disk);
        return remarks;
    }

    /** The commands and the skill as Crib installed them. Each machine has its own. */
    public Set<Path> ownFiles() {
        return manifest.files()
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(this::isUnchanged)
                .map(claude.root()::resolve)
                .collect(toSet());
    }

    private static boolean isOurs(JsonNode server) {
        return SettingsEntries.runsCrib(server, "mcp");
    }

    private boolean isUnchanged(String name) {
        return Io.bytes(claude.root().resolve(name))
                .map(Ids::hash)
                .equals(Optional.of(Json.text(manifest.files(), name)));
    }

    private void write(JsonDocument document, List<String> remarks) {
        if (document.tree().equals(document.original())) return;
        backUp(document, remarks)
                .ifPresent(backup ->
                        manifest.originals().putIfAbsent(document.file().toString(), TextNode.valueOf(backup)));
        // First, so that a crash leaves nothing installed that uninstalling does not know of.
        manifest.save(disk);
        replace(document, Optional.of(document.render()));
    }

    /** If nothing else has changed since, the file gets its original bytes back, or goes if Crib made it. */
    private void restore(JsonDocument document, List<String> remarks) {
        if (document.tree().equals(document.original())) return;
        backUp(document, remarks);
        boolean asBefore = manifest.originals().has(document.file().toString())
                && document.tree().equals(original(document));
        replace(document, asBefore ? originalBytes(document) : Optional.of(document.render()));
    }

    private void replace(JsonDocument document, Optional<byte[]> content) {
        if (!Io.bytes(document.file()).map(Ids::hash).equals(document.bytes().map(Ids::hash))) {
            throw new CribException(document.file() + " changed while Crib was editing it. Run this again.");
        }
        content.ifPresentOrElse(
                bytes -> disk.write(document.file(), bytes), () -> disk.delete(Io.real(document.file())));
    }

    private ObjectNode original(JsonDocument document) {
        return JsonDocument.parse(document.file(), originalBytes(document).orElse(new byte[0]));
    }

    private Optional<byte[]> originalBytes(JsonDocument document) {
        return Io.bytes(Path.of(Json.text(manifest.originals(), document.file().toString())));
    }

    /** In Crib's own folder: Claude Code sweeps other people's files out of its {@code backups}. */
    private Optional<String> backUp(JsonDocument document, List<String> remarks) {
        if (document.bytes().isEmpty()) return Optional.of("");
        // This file holds credentials, so it is never copied. Claude Code backs it up itself.
        if (document.file().equals(environment.claudeState())) return Optional.empty();
        Path backup = environment
                .layout()
                .local("backups")
                .resolve(Dates.fileStamp(Instant.now()) + "-" + Io.name(document.file()));
        disk.write(backup, document.bytes().get());
        if (!disk.isPreview()) remarks.add("Backed up " + document.file() + " to " + backup + ".");
        return Optional.of(backup.toString());
    }
}
