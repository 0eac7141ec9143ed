package dev.crib.agent.claude;

import dev.crib.base.system.Io;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Where Claude Code keeps things. */
public record ClaudeFiles(Path root) {
    private static final int LONGEST_SLUG = 200;
    private static final Pattern SESSION_ID = Pattern.compile("[A-Za-z0-9][\\w.-]{0,127}");

    public Path settings() {
        return root.resolve("settings.json");
    }

    public Path projects() {
        return root.resolve("projects");
    }

    /** Every main conversation's transcript. Subagents' lie deeper and are left out. */
    public List<Path> transcripts() {
        return Io.list(projects()).stream()
                .flatMap(folder -> Io.list(folder).stream())
                .filter(file -> Io.name(file).endsWith(".jsonl")
                        && !Io.name(file).startsWith("agent-")
                        && isSessionId(Io.stem(file)))
                .toList();
    }

    /** Two checkouts can share this folder, because the slug is lossy; it is never decoded. */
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

    /** Session ids become file names. */
    public static boolean isSessionId(String text) {
        return SESSION_ID.matcher(text).matches();
    }
}
