package dev.crib.agent.claude;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.system.JsonDocument;
import dev.crib.base.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The hooks and commands of earlier memory tools, which can be set aside and later put back. */
record Predecessors(ClaudeFiles claude, Manifest manifest, Path shelf, Disk disk) {
    private static final Pattern HOOK = Pattern.compile(
            "scripts/hooks/(?:session-start|session-end|pre-compact|memory-sync|mid-session-checkpoint|write-guard|pre-push-check)\\.js|hooks[/\\\\](?:pre_prompt|post_conversation|auto_save)\\.(?:sh|bat|ps1)|(?:\\.claude/memory|ccmem[^\\s\"']*)/hooks/");

    /** A name alone proves nothing: the user may have a /save of their own. */
    private static final Pattern COMMAND = Pattern.compile(
            "(?i)memory[- ]engine|memory-backup\\.sh|\\.claude/(?:sessions|memory|claude-memory)\\b|skills/learned|todo-status\\.md|writing-review-list|\\.bb-pause|projects/\\S*/memory|\\bMEMORY\\.md|handoff-\\S*\\.md");

    /** These name no memory file, so they are known by the company that they keep. */
    private static final Pattern UNMARKED = Pattern.compile("/(?:overview|全覽|compact-guide|壓縮建議)\\.md");

    private static final int WHOLE_SET = 5;

    List<String> hooks(JsonNode settings) {
        return settings.path("hooks").findValuesAsText("command").stream()
                .filter(HOOK.asPredicate())
                .toList();
    }

    List<String> commands() {
        List<String> others = SlashCommands.NAMES.stream()
                .sorted()
                .map(name -> "commands/" + name + ".md")
                .filter(name -> !manifest.files().containsKey(name) && Files.exists(claude.file(name)))
                .toList();
        List<String> known = others.stream()
                .filter(name -> COMMAND.matcher(Io.text(claude.file(name))).find())
                .toList();
        if (known.size() < WHOLE_SET) return known;
        return others.stream()
                .filter(UNMARKED.asPredicate().or(known::contains))
                .toList();
    }

    /** Takes the hooks out of the settings, remembering where each stood. */
    void removeHooks(ObjectNode settings) {
        settings.path("hooks").forEachEntry((event, groups) -> {
            for (int at = groups.size() - 1; at >= 0 && groups instanceof ArrayNode list; at--) {
                if (!(list.get(at) instanceof ObjectNode group) || !(group.path("hooks") instanceof ArrayNode hooks))
                    continue;
                ObjectNode theirs = group.deepCopy();
                theirs.withArrayProperty("hooks").removeIf(not(Predecessors::isTheirs));
                if (theirs.path("hooks").isEmpty()) continue;
                manifest.replacedHooks().addFirst(new Manifest.ReplacedHook(event, at, theirs));
                if (hooks.removeIf(Predecessors::isTheirs).isEmpty()) list.remove(at);
            }
        });
    }

    void setAside(List<String> commands) {

        for (String name : commands) disk.move(claude.file(name), Io.freeName(shelf.resolve(name)));
    }

    void restoreHooks(JsonDocument settings) {
        for (Manifest.ReplacedHook hook : manifest.replacedHooks()) {
            ArrayNode groups = settings.array("hooks", hook.event());
            if (groups.valueStream().noneMatch(hook.group()::equals)) groups.insert(hook.at(), hook.group());
        }
    }

    void restoreCommands(List<String> remarks) {
        for (String name : manifest.replacedFiles()) {
            Path home = claude.file(name);
            if (!Io.isTaken(shelf.resolve(name))) continue;
            if (Files.exists(home) && !disk.isPreview())
                remarks.add("The earlier " + name + " stays in " + shelf + ", because its place is taken.");
            else disk.move(shelf.resolve(name), home);
        }
    }

    private static boolean isTheirs(JsonNode hook) {
        return HOOK.matcher(Json.text(hook, "command")).find();
    }
}
