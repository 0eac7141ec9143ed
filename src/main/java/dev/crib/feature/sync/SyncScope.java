package dev.crib.feature.sync;

import dev.crib.agent.Agent;
import dev.crib.agent.AgentFiles;
import dev.crib.base.system.Config;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Globs;
import dev.crib.base.text.SensitiveFiles;
import dev.crib.base.text.Text;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Scope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What travels, and where it lies here. It is an allow-list, and the same one for both directions. */
public final class SyncScope {
    static final String MEMORY = "memory";
    static final String PROJECTS = MEMORY + "/projects/";
    static final String PURGED = MEMORY + "/purged/";

    private static final Pattern LITTER = Pattern.compile(
            "(?i)(?:^|/)(?:\\.|node_modules/|__pycache__/)|\\.(?:bak|orig|swp|tmp|pyc|log)(?:\\.[^/]*)?$|~$|[\\\\\\p{Cntrl}]|//|/$");
    private static final Pattern STAYS_IN_STORE = Pattern.compile(
            "memory/(?:global|projects/[^/]+)/(?:core\\.md|archive/replaced/.*|diary/reflection-draft.*)");

    /** {@code name} is its path in the remote. What {@code runs} code or widens permissions waits for the person. */
    record Row(String name, Path local, boolean runs) {
        /** Where a remote path that is in this row lies here. */
        Path resolve(String path) {
            return path.equals(name) ? local : local.resolve(path.substring(name.length() + 1));
        }
    }

    final AgentFiles agent;

    /** The agent's memory folder for each project that is on this machine. */
    final Map<Scope, Path> agentMemory;

    // Paths in the remote.
    final String agentMemoryRow;
    final String instructions;
    final String settings;

    private final Map<String, Row> rows = new TreeMap<>();
    private final List<String> trimmed;
    private final boolean conversations;
    private final Set<Scope> excludedProjects;
    private final Set<Path> installed;

    /** {@code installed} are the agent's files that each machine's Crib writes for itself. */
    public SyncScope(
            Layout layout,
            Agent owner,
            Config config,
            Map<Scope, Path> agentMemory,
            Set<Scope> excludedProjects,
            Set<Path> installed) {
        String top = owner.name() + "/";
        this.agent = owner.files();
        this.agentMemory = agentMemory;
        this.agentMemoryRow = owner.name() + "-memory/";
        this.instructions = top + Io.name(agent.instructions());
        this.settings = top + Io.name(agent.settings());
        this.trimmed = config.list(Setting.SYNC_EXCLUDE);
        this.conversations = config.isOn(Setting.SYNC_CONVERSATIONS);
        this.excludedProjects = excludedProjects;
        this.installed = installed;
        add(new Row(MEMORY, layout.memory(), false));
        add(new Row(instructions, agent.instructions(), false));
        agentMemory.forEach((project, folder) -> add(new Row(agentMemoryRow + project, folder, false)));
        for (String given : Stream.concat(agent.runnable().stream(), config.list(Setting.SYNC_INCLUDE).stream())
                .toList()) {
            String name = given.replaceFirst("/+$", "");
            Path local = agent.root().resolve(name).normalize();
            if (name.startsWith("/")
                    || name.startsWith("~")
                    || LITTER.matcher(name).find()
                    || agent.neverSynced().contains(Text.lower(name.split("/", 2)[0]))
                    || local.startsWith(layout.root())
                    || layout.root().startsWith(local)) {
                throw new CribException(
                        "\"" + given + "\" in sync.include may not travel. Name a file or folder inside " + agent.root()
                                + " that holds no credentials, transcripts or machine state.");
            }
            if (row(top + name).isEmpty()) add(new Row(top + name, local, true));
        }
    }

    Collection<Row> rows() {
        return rows.values();
    }

    Optional<Row> row(String name) {
        for (int end = name.indexOf('/'); end > 0; end = name.indexOf('/', end + 1)) {
            Row row = rows.get(name.substring(0, end));
            if (row != null) return Optional.of(row);
        }
        return Optional.ofNullable(rows.get(name));
    }

    boolean runs(String name) {
        return row(name).filter(Row::runs).isPresent();
    }

    /** The file that a remote path stands for; empty if that path does not travel to or from this machine. */
    Optional<Path> local(String name) {
        if (LITTER.matcher(name).find()
                || STAYS_IN_STORE.matcher(name).matches()
                || Globs.anyMatchAnywhere(trimmed, name)) return Optional.empty();
        if (project(name).filter(excludedProjects::contains).isPresent()
                || (!conversations && name.startsWith(PROJECTS) && name.contains("/conversations/")))
            return Optional.empty();
        return row(name)
                .filter(row -> row.runs() ? !SensitiveFiles.includes(name) : isText(row, name))
                .map(row -> row.resolve(name))
                .filter(file -> !installed.contains(file));
    }

    /** Whether a link below the row's own folder would lead a write elsewhere. */
    boolean isLinked(String name, Path file) {
        Path top = row(name).orElseThrow().local();
        for (Path part = file; !part.equals(top); part = Io.parent(part)) {
            if (Files.isSymbolicLink(part)) return true;
        }
        return false;
    }

    Optional<Scope> project(String name) {
        return Stream.of(PROJECTS, agentMemoryRow)
                .filter(name::startsWith)
                .map(prefix -> new Scope(name.substring(prefix.length()).split("/", 2)[0]))
                .findFirst();
    }

    private boolean isText(Row row, String name) {
        if (row.name().equals(instructions)) return name.equals(instructions);
        return NoteLocation.isMarkdown(name)
                || (row.name().equals(MEMORY)
                        && (name.endsWith(".json") || name.endsWith(".jsonl") || name.equals("memory/format")));
    }

    private void add(Row row) {
        rows.put(row.name(), row);
    }
}
