package dev.crib.agent.claude;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Build;
import dev.crib.base.system.JsonDocument;
import dev.crib.base.text.Json;
import dev.crib.base.text.Shell;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Crib's own entries in {@code settings.json}: its hooks, and the rules that allow its everyday commands. */
final class SettingsEntries {
    private static final String STATUS_LINE = "statusLine";

    /** The subcommands that Claude may run without a prompt. The guards still ask before some forms of them. */
    private static final String EVERYDAY =
            "save search show list brief todo handoff status stats forget restore reinforce "
                    + "weaken learn rules reflect diary sync backup state check report tidy promote rebuild";

    static final List<String> SHELL_RULES = Stream.of(EVERYDAY.split(" "))
            .map(command -> "Bash(crib " + command + ":*)")
            .toList();
    static final List<String> RULES = Stream.concat(SHELL_RULES.stream(), Stream.of("mcp__crib", "Skill(crib)"))
            .toList();

    private SettingsEntries() {}

    /** Returns the rules that were not there before. */
    static List<String> add(JsonDocument settings, Path program) {
        ObjectNode hooks = settings.object("hooks");
        JsonNode wanted = Json.lenient(Build.resource("hooks/hooks.json")).path("hooks");
        wanted.findParents("command").forEach(hook -> ((ObjectNode) hook).put("command", program.toString()));
        hooks.forEachEntry((event, groups) -> {
            if (!withOurs(groups).equals(wanted.path(event).valueStream().toList())) removeHooks(groups);
        });
        wanted.forEachEntry((event, groups) -> {
            ArrayNode present = settings.array("hooks", event);
            for (JsonNode group : groups) {
                if (present.valueStream().noneMatch(group::equals)) present.add(group);
            }
        });
        ArrayNode allowed = settings.array("permissions", "allow");
        List<String> added =
                RULES.stream().filter(not(Json.strings(allowed)::contains)).toList();
        added.forEach(allowed::add);
        return added;
    }

    /** Containers that this empties go too, unless {@code before}, the file as it was before Crib, had them. */
    static void remove(ObjectNode settings, Collection<String> rules, JsonNode before) {
        if (settings.path("hooks") instanceof ObjectNode hooks) {
            for (String event : hooks.propertyStream().map(Map.Entry::getKey).toList()) {
                if (removeHooks(hooks.path(event))) prune(hooks, event, before.path("hooks"));
            }
            prune(settings, "hooks", before);
        }
        if (hasOurStatusLine(settings)) settings.remove(STATUS_LINE);
        if (settings.path("permissions") instanceof ObjectNode permissions) {
            if (permissions.path("allow") instanceof ArrayNode allowed)
                allowed.removeIf(rule -> rules.contains(rule.asText()));
            prune(permissions, "allow", before.path("permissions"));
            prune(settings, "permissions", before);
        }
    }

    /** Puts the entries that Crib had in {@code before} into settings that have been replaced. */
    static void carryOver(ObjectNode before, JsonDocument settings) {
        if (hasOurStatusLine(before)) settings.tree().putIfAbsent(STATUS_LINE, before.get(STATUS_LINE));
        before.path("hooks").forEachEntry((event, groups) -> {
            for (JsonNode group : withOurs(groups)) {
                ObjectNode own = group.deepCopy();
                own.withArrayProperty("hooks").removeIf(hook -> !isOurs(hook));
                settings.array("hooks", event).add(own);
            }
        });
        for (String rule : Json.strings(before.path("permissions").path("allow"))) {
            if (RULES.contains(rule)) settings.array("permissions", "allow").add(rule);
        }
    }

    /** False if the user has a status line of their own. */
    static boolean addStatusLine(ObjectNode settings, Path program) {
        if (settings.has(STATUS_LINE) && !hasOurStatusLine(settings)) return false;
        settings.withObjectProperty(STATUS_LINE)
                .put("type", "command")
                .put("command", Shell.quote(program.toString()) + " statusline");
        return true;
    }

    static boolean hasOurStatusLine(ObjectNode settings) {
        return Json.text(settings.path(STATUS_LINE), "command").endsWith("/crib' statusline");
    }

    /** The programs that Crib's hooks run. */
    static List<String> programs(JsonNode settings) {
        return settings.path("hooks").findParents("command").stream()
                .filter(SettingsEntries::isOurs)
                .map(hook -> Json.text(hook, "command"))
                .distinct()
                .toList();
    }

    static void prune(ObjectNode parent, String key, JsonNode before) {
        if (parent.path(key).isContainerNode() && parent.path(key).isEmpty() && !before.has(key)) parent.remove(key);
    }

    private static List<JsonNode> withOurs(JsonNode groups) {
        return groups.valueStream()
                .filter(group -> group.path("hooks").valueStream().anyMatch(SettingsEntries::isOurs))
                .toList();
    }

    private static boolean removeHooks(JsonNode event) {
        if (!(event instanceof ArrayNode groups)) return false;
        int before = groups.size();
        groups.removeIf(group -> group.path("hooks") instanceof ArrayNode hooks
                && !hooks.isEmpty()
                && hooks.removeIf(SettingsEntries::isOurs).isEmpty());
        return groups.size() < before;
    }

    private static boolean isOurs(JsonNode hook) {
        return runsCrib(hook, "hook");
    }

    static boolean runsCrib(JsonNode entry, String subcommand) {
        String command = Json.text(entry, "command");
        return (command.equals("crib") || command.endsWith("/crib"))
                && Json.strings(entry.path("args")).equals(List.of(subcommand));
    }
}
