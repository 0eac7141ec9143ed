package dev.crib.feature.guard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.crib.agent.claude.ToolCall;
import dev.crib.base.system.Cached;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.base.text.Shell;
import dev.crib.base.text.Text;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Projects;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Rules that the person has made into guards. Each keeps the text that was approved, whatever becomes of its note. */
public final class RuleGuards {
    public static final String BASH = "Bash";
    public static final String EDIT = "Edit";

    /** {@code pattern} is for the command or the file's path; {@code content}, if not empty, for the text written. */
    public record Rule(
            String id, String scope, String text, String tool, String pattern, String content, Verdict.Action action) {
        public ObjectNode toJson() {
            return Json.object()
                    .put("id", id)
                    .put("scope", scope)
                    .put("text", text)
                    .put("tool", tool)
                    .put("pattern", pattern)
                    .put("content", content)
                    .put("action", Text.lower(action.name()));
        }
    }

    private record Compiled(Rule rule, Pattern pattern, Pattern content) {}

    private final NoteStore store;
    private final Projects projects;
    private final Path file;
    private final Cached<List<Compiled>> compiled;

    public RuleGuards(NoteStore store, Projects projects) {
        this.store = store;
        this.projects = projects;
        this.file = store.layout().local("guards.json");
        this.compiled =
                Cached.of(file, () -> read().stream().map(RuleGuards::compile).toList());
    }

    public List<Rule> all() {
        return compiled.get().stream().map(Compiled::rule).toList();
    }

    public boolean enforces(Note note) {
        return all().stream().anyMatch(rule -> rule.id().equals(note.id()));
    }

    public void enforce(Rule rule) {
        compile(rule);
        store.change(() ->
                write(Stream.concat(read().stream().filter(other -> !other.id().equals(rule.id())), Stream.of(rule))));
    }

    /** Says whether there was such a guard. */
    public boolean lift(Collection<String> ids) {
        if (all().stream().noneMatch(rule -> ids.contains(rule.id()) || ids.contains(rule.scope()))) return false;
        store.change(() ->
                write(read().stream().filter(rule -> !ids.contains(rule.id()) && !ids.contains(rule.scope()))));
        return true;
    }

    Stream<Verdict> check(ToolCall call, List<Shell.Call> calls, Supplier<String> project) {
        return compiled.get().stream()
                .filter(each -> each.rule().tool().equals(BASH)
                        ? calls.stream().anyMatch(one -> runs(each.pattern(), one))
                        : writes(each, call))
                .map(Compiled::rule)
                .filter(rule -> rule.scope().equals(NoteLocation.GLOBAL)
                        || projects.current(rule.scope()).equals(project.get()))
                .map(rule -> Verdict.of(
                        rule.action(), "this goes against the user's rule " + rule.id() + ": " + rule.text()));
    }

    /** A match may run on into quoted text, but not start there: that is only a mention. */
    private static boolean runs(Pattern pattern, Shell.Call call) {
        String line = call.program() + " " + String.join(" ", call.arguments());
        int quoted = call.program().length()
                + 1
                + call.arguments().stream()
                        .takeWhile(word -> word.indexOf(' ') < 0 && word.indexOf('\n') < 0)
                        .mapToInt(word -> word.length() + 1)
                        .sum();
        var match = pattern.matcher(line.strip());
        return !Set.of("echo", "printf", "grep", "rg", "crib").contains(call.program())
                ? match.find() && match.start() < quoted
                : match.lookingAt();
    }

    private static boolean writes(Compiled rule, ToolCall call) {
        if (call.editedFile().isEmpty()
                || !rule.pattern().matcher(call.editedFile()).find()) return false;
        return Stream.of("content", "new_string", "new_source")
                        .flatMap(field -> call.input().findValuesAsText(field).stream())
                        .anyMatch(text -> rule.content().matcher(text).find())
                || rule.rule().content().isEmpty();
    }

    private static Compiled compile(Rule rule) {
        try {
            return new Compiled(rule, Pattern.compile(rule.pattern(), Pattern.DOTALL), Pattern.compile(rule.content()));
        } catch (PatternSyntaxException e) {
            throw new CribException("That is not a regular expression: " + e.getMessage()
                    + ". The syntax is RE2's, with no look-around.");
        }
    }

    private List<Rule> read() {
        JsonNode guards = Io.json(file).path("guards");
        if (Files.exists(file) && !guards.isArray())
            throw new CribException(file + " is damaged, so your guards are off. Repair or delete it.");
        return guards.valueStream()
                .map(json -> new Rule(
                        Json.text(json, "id"),
                        Json.text(json, "scope"),
                        Json.text(json, "text"),
                        Json.text(json, "tool"),
                        Json.text(json, "pattern"),
                        Json.text(json, "content"),
                        Verdict.Action.of(Json.text(json, "action"))))
                .toList();
    }

    private void write(Stream<Rule> rules) {
        store.disk().write(file, Json.pretty(Json.object().set("guards", Json.arrayOf(rules.map(Rule::toJson)))));
    }
}
