package dev.crib.feature.guard;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.crib.agent.Action;
import dev.crib.agent.Verdict;
import dev.crib.base.system.Cached;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Shell;
import dev.crib.base.text.Shell.Call;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Projects;
import dev.crib.memory.store.Purged;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Workplace;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Rules that the person has made into guards. Each keeps the text that was approved, whatever becomes of its note. */
public final class RuleGuards {
    public static final String BASH = "Bash";
    public static final String EDIT = "Edit";

    /** {@code pattern} is for the command or the file's path; {@code content}, if not empty, for the text written. */
    public record Rule(
            NoteId id, Scope scope, String text, String tool, String pattern, String content, Verdict.Level action) {}

    private record Stored(@JsonProperty(required = true) List<Rule> guards) {}

    private record Compiled(Rule rule, Pattern pattern, Pattern content) {}

    private final NoteStore store;
    private final Projects projects;
    private final Path file;
    private final Cached<List<Compiled>> compiled;

    public RuleGuards(NoteStore store, Projects projects) {
        this.store = store;
        this.projects = projects;
        this.file = store.layout().local("guards.json");
        this.compiled = Cached.of(file, () -> read().map(RuleGuards::compile).toList());
    }

    /** Those that hold at a place. */
    public List<Rule> at(Workplace place) {
        return all().filter(rule -> place.scopes().contains(projects.current(rule.scope())))
                .toList();
    }

    private Stream<Rule> all() {
        return compiled.get().stream().map(Compiled::rule);
    }

    public boolean enforces(Note note) {
        return all().anyMatch(rule -> rule.id().equals(note.id()));
    }

    public void enforce(Rule rule) {
        compile(rule);
        change(rules -> Stream.concat(rules.filter(other -> !other.id.equals(rule.id)), Stream.of(rule)));
    }

    /** Says whether there was such a guard. */
    public boolean lift(Predicate<Rule> chosen) {
        if (all().noneMatch(chosen)) return false;
        change(rules -> rules.filter(not(chosen)));
        return true;
    }

    public void forget(Purged purged) {
        lift(rule -> purged.notes().contains(rule.id()) || purged.includes(rule.scope()));
    }

    public boolean forbids(String command, Scope project) {
        return check(new Action.Ran(command), Shell.calls(command), () -> project)
                .findAny()
                .isPresent();
    }

    Stream<Verdict> check(Action action, List<Call> calls, Supplier<Scope> project) {
        return compiled.get().stream()
                .filter(each -> each.rule().tool().equals(BASH)
                        ? calls.stream().anyMatch(one -> runs(each.pattern(), one))
                        : action.edits().stream().anyMatch(edit -> writes(each, edit)))
                .map(Compiled::rule)
                .filter(rule ->
                        rule.scope.isGlobal() || projects.current(rule.scope).equals(project.get()))
                .map(rule ->
                        Verdict.of(rule.action, "this goes against the user's rule " + rule.id + ": " + rule.text));
    }

    /** A match may run on into quoted text, but not start there: that is only a mention. */
    private static boolean runs(Pattern pattern, Call call) {
        String line = call.program() + " " + String.join(" ", call.arguments());
        Stream<String> plain = call.arguments().stream().takeWhile(word -> !word.contains(" ") && !word.contains("\n"));
        int quoted = call.program().length()
                + 1
                + plain.mapToInt(word -> word.length() + 1).sum();
        var match = pattern.matcher(line.strip());
        boolean onlyMentions = Set.of("echo", "printf", "grep", "rg", "crib").contains(call.program());
        return onlyMentions ? match.lookingAt() : match.find() && match.start() < quoted;
    }

    private static boolean writes(Compiled rule, Action.Edit edit) {
        return rule.pattern.matcher(edit.file()).find()
                && rule.content.matcher(edit.after()).find();
    }

    private static Compiled compile(Rule rule) {
        try {
            return new Compiled(rule, Pattern.compile(rule.pattern(), Pattern.DOTALL), Pattern.compile(rule.content()));
        } catch (PatternSyntaxException e) {
            throw new CribException("That is not a regular expression: " + e.getDescription()
                    + ". The syntax is RE2's, with no look-around.");
        }
    }

    private void change(UnaryOperator<Stream<Rule>> edit) {
        store.change(tx -> tx.writeJson(file, new Stored(edit.apply(read()).toList())));
    }

    private Stream<Rule> read() {
        return Io.soundJson(file, Stored.class, "your guards are off. Repair or delete it.").stream()
                .flatMap(stored -> stored.guards.stream());
    }
}
