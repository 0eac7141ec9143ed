package dev.crib.agent.claude;

import dev.crib.agent.AgentFiles;
import dev.crib.base.system.Environment;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where Claude Code keeps things. */
public record ClaudeFiles(Environment environment) implements AgentFiles {
    private static final String FOLDER = "CLAUDE_CONFIG_DIR";
    private static final String INSTRUCTIONS = "CLAUDE.md";
    private static final int LONGEST_SLUG = 200;

    @Override
    public Path root() {
        return environment.path(FOLDER).orElseGet(() -> environment.home().resolve(".claude"));
    }

    @Override
    public Map<String, String> variables() {
        return environment.get(FOLDER).isEmpty() ? Map.of() : Map.of(FOLDER, root().toString());
    }

    @Override
    public Path instructions() {
        return file(INSTRUCTIONS);
    }

    @Override
    public List<Path> instructions(Path project) {
        return List.of(project.resolve(INSTRUCTIONS), project.resolve(".claude", INSTRUCTIONS));
    }

    /** The slug is lossy, and is never decoded. */
    @Override
    public Path memoryOf(Path mainCheckout) {
        String path = mainCheckout.toString();
        var slug = new StringBuilder();
        path.chars().forEach(c -> slug.append(c < 128 && Character.isLetterOrDigit(c) ? (char) c : '-'));
        if (slug.length() > LONGEST_SLUG) {
            slug.setLength(LONGEST_SLUG);
            slug.append('-').append(Long.toString(Math.abs((long) path.hashCode()), 36));
        }
        return projects().resolve(slug.toString()).resolve("memory");
    }

    @Override
    public MemoryIndex memoryIndex() {
        return new MemoryIndex("MEMORY.md", 200, 25_000);
    }

    @Override
    public Path settings() {
        return file("settings.json");
    }

    @Override
    public List<String> runnable() {
        return List.of("settings.json", "commands", "skills", "agents", "hooks", "scripts");
    }

    @Override
    public Set<String> neverSynced() {
        return Text.wordSet("""
                projects sessions session-env shell-snapshots backups history.jsonl file-history paste-cache debug
                statsig tasks todos ide cache telemetry plugins crib settings.local.json
                """);
    }

    @Override
    public Optional<byte[]> portableSettings(byte[] content) {
        return PortableSettings.of(settings(), content);
    }

    @Override
    public byte[] settingsWith(byte[] portable) {
        return PortableSettings.into(settings(), portable);
    }

    Path file(String name) {
        return root().resolve(name);
    }

    Path projects() {
        return file("projects");
    }

    /** Where it keeps its MCP servers, among much else. */
    Path state() {
        return environment.path(FOLDER).orElseGet(environment::home).resolve(".claude.json");
    }
}
