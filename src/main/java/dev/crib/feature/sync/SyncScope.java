package dev.crib.feature.sync;

import dev.crib.agent.claude.ClaudeFiles;
import dev.crib.base.system.Config;
import dev.crib.base.system.Io;
import dev.crib.base.system.Layout;
import dev.crib.base.system.Setting;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Globs;
import dev.crib.base.text.SensitiveFiles;
import dev.crib.base.text.Text;
import dev.crib.memory.store.NoteLocation;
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
    static final String PROJECT_MEMORY = "claude-memory/";
    static final String CLAUDE_MD = "claude/CLAUDE.md";
    static final String SETTINGS = "claude/settings.json";

    private static final List<String> CODE =
            List.of("settings.json", "commands", "skills", "agents", "hooks", "scripts");
    /** Credentials, transcripts, backups and machine state, whatever the person adds to the table. */
    private static final Set<String> NEVER = Text.wordSet("""
            projects sessions session-env shell-snapshots backups history.jsonl file-history paste-cache debug statsig tasks todos ide
            cache telemetry plugins crib settings.local.json
            """);

    private static final Pattern LITTER = Pattern.compile(
            "(?i)(?:^|/)(?:\\.|node_modules/|__pycache__/)|\\.(?:bak|orig|swp|tmp|pyc|log)(?:\\.[^/]*)?$|~$|[\\\\\\p{Cntrl}]|//|/$");
    private static final Pattern STAYS_IN_STORE = Pattern.compile(
            "memory/(?:global|projects/[^/]+)/(?:core\\.md|archive/replaced/.*|diary/reflection-draft.*)");

    /** {@code name} is its path in the remote. What {@code runs} code or widens permissions waits for the person. */
    record Row(String name, Path local, boolean runs) {}

    private final Map<String, Row> rows = new TreeMap<>();
    private final List<String> trimmed;
    private final boolean conversations;
    private final Set<String> excludedProjects;
    private final Set<Path> installed;

    /** {@code projectMemory} gives Claude Code's memory folder for each project that is on this machine. */
    public SyncScope(
            Layout layout,
            ClaudeFiles claude,
            Config config,
            Map<String, Path> projectMemory,
            Set<String> excludedProjects,
            Set<Path> installed) {
        this.trimmed = config.list(Setting.SYNC_EXCLUDE);
        this.conversations = config.isOn(Setting.SYNC_CONVERSATIONS);
        this.excludedProjects = excludedProjects;
        this.installed = installed;
        add(new Row(MEMORY, layout.memory(), false));
        add(new Row(CLAUDE_MD, claude.root().resolve("CLAUDE.md"), false));
        projectMemory.forEach((project, folder) -> add(new Row(PROJECT_MEMORY + project, folder, false)));
        for (String given : Stream.concat(CODE.stream(), config.list(Setting.SYNC_INCLUDE).stream())
                .toList()) {
            String name = given.replaceFirst("/+$", "");
            Path local = claude.root().resolve(name).normalize();
            if (name.startsWith("/")
                    || name.startsWith("~")
                    || LITTER.matcher(name).find()
                    || NEVER.contains(Text.lower(name.split("/", 2)[0]))
                    || local.startsWith(layout.root())
                    || layout.root().startsWith(local)) {
                throw new CribException(
                        "\"" + given + "\" in sync.include may not travel. Name a file or folder inside "
                                + claude.root() + " that holds no credentials, transcripts or machine state.");
            }
            if (row("claude/" + name).isEmpty()) add(new Row("claude/" + name, local, true));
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
                .map(row -> row.name().equals(name)
                        ? row.local()
                        : row.local().resolve(name.substring(row.name().length() + 1)))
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

    static Optional<String> project(String name) {
        return Stream.of(PROJECTS, PROJECT_MEMORY)
                .filter(name::startsWith)
                .map(prefix -> name.substring(prefix.length()).split("/", 2)[0])
                .findFirst();
    }

    private static boolean isText(Row row, String name) {
        if (row.name().equals(CLAUDE_MD)) return name.equals(CLAUDE_MD);
        return NoteLocation.isMarkdown(name)
                || (row.name().equals(MEMORY)
                        && (name.endsWith(".json") || name.endsWith(".jsonl") || name.equals("memory/format")));
    }

    private void add(Row row) {
        rows.put(row.name(), row);
    }
}
