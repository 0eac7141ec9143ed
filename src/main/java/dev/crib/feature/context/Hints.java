package dev.crib.feature.context;

import static java.util.function.Predicate.not;

import dev.crib.base.text.Body;
import dev.crib.base.text.CommandShape;
import dev.crib.base.text.Diagnosis;
import dev.crib.base.text.Globs;
import dev.crib.base.text.Harm;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Key;
import dev.crib.base.text.Prohibitions;
import dev.crib.base.text.Shell;
import dev.crib.base.text.Shell.Call;
import dev.crib.base.text.Text;
import dev.crib.base.text.Trigger;
import dev.crib.feature.context.Message.Item;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Feedback.Signal;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What to say at a tool call: the fix for a known error, and the lessons and rules that name this command or file. */
public record Hints(Memory memory, ContextState context, Function<Note, String> aside) {
    private static final int MOST = 3;
    private static final int LONGEST = 600;
    private static final int RULES = 200;
    private static final Pattern FIRST_CODE = Pattern.compile("(without )?(?:```sh\n|`)([^`\n]+)");
    private static final Pattern FILE_NAME = Pattern.compile("[\\w.-]++(?:/[\\w.-]*+)++|[\\w-]++\\.\\w++");

    /** For a command that has run. It is silent unless the command failed in a known way. */
    public Message afterCommand(String command, String output, boolean flagged) {
        Catalog catalog = memory.catalog();
        Filter lessons = memory.anyBranch().kind(Kind.LESSON);
        if (catalog.count(lessons) == 0 && memory.triggered().isEmpty()) return Message.NONE;
        Diagnosis diagnosis = Diagnosis.of(CommandShape.of(command), output, flagged);
        Stream<Note> bySignature = diagnosis
                .signatures()
                .flatMap(signature -> catalog.stream(
                                memory.here(Filter.SEARCHABLE).signature(signature))
                        .limit(1))
                .filter(memory.confidence()::holdsWhenTriggered);
        // A fix is given again for a new occurrence, and not for a rerun or for each round of lint.
        String occurrence = Ids.hash(
                diagnosis.failure().map(failure -> failure.line() + command).orElse(""));
        return tell(
                "This error has come up before:",
                Stream.concat(bySignature, diagnosis.failed() ? byWords(command, output) : Stream.empty()),
                note -> Item.hint(note.id(), occurrence, "a known error"));
    }

    /** A trigger that names no call is taken for words of an error, unless a signature stands for that. */
    private Stream<Note> byWords(String command, String output) {
        String text = Text.lower(output);
        List<Call> calls = Shell.calls(command);
        return triggered(
                Keys.TRIGGERS,
                (note, trigger) -> !note.content().has(Keys.SIGNATURE)
                        && !Trigger.of(trigger).always().names(calls)
                        && text.contains(Text.lower(trigger)));
    }

    /** For a command that is about to run. */
    public Message beforeCommand(String command) {
        if (memory.triggered().isEmpty()) return Message.NONE;
        List<Call> calls = Shell.calls(command);
        BiPredicate<Note, String> fires = (note, trigger) -> note.content().has(Keys.SIGNATURE)
                ? Trigger.of(trigger).namesMistakeIn(calls)
                : Trigger.of(trigger).names(calls);
        return tell(
                "Noted earlier about this command:",
                triggered(Keys.TRIGGERS, fires),
                note -> Item.hint(note.id(), Item.of(note, "").version(), "its trigger is this command"));
    }

    /** For files that are read or edited. */
    public Message aboutFiles(List<String> files) {
        String root = memory.place().root() + "/";
        Predicate<String> matches = glob -> files.stream()
                .anyMatch(file -> Globs.matches(glob, file)
                        || (file.startsWith(root) && Globs.matches(glob, file.substring(root.length()))));
        Stream<Note> rules = triggered(Keys.FILES, (_, glob) -> matches.test(glob));
        return tell("Rules for this file:", rules, note -> Item.of(note, "it names this file"));
    }

    public Message aboutFilesIn(String prompt) {
        if (memory.triggered().isEmpty()) return Message.NONE;
        Matcher names = FILE_NAME.matcher(Text.clip(prompt, 4000));
        return aboutFiles(names.results().map(MatchResult::group).toList());
    }

    /** What Crib has detected is told beforehand only once it has recurred. */
    private Stream<Note> triggered(Key<List<String>> key, BiPredicate<Note, String> fires) {
        return memory.triggered().stream()
                .filter(note -> !note.get(Keys.DETECTED) || memory.confidence().count(note, Signal.SEEN) > 1)
                .filter(note -> note.get(key).stream().anyMatch(trigger -> fires.test(note, trigger)));
    }

    /** A detected fix may be older than the rule that forbids it, or than the check for harm. */
    static boolean mayAdvise(Memory memory, Note note) {
        if (!note.get(Keys.DETECTED)) return true;
        List<Call> advised = code(note, Body.FIX);
        List<String> tried = code(note, Body.PROBLEM).stream()
                .flatMap(call -> call.values().stream())
                .toList();
        List<String> words = advised.stream()
                .flatMap(call -> call.values().stream())
                .filter(not(tried::contains))
                .toList();
        return !Harm.isIn(words)
                && memory.catalog().notes(memory.here().kinds(Kind.BINDING), RULES).stream()
                        .filter(memory.confidence()::isTrusted)
                        .noneMatch(rule -> Prohibitions.in(rule.gist()).cover(words));
    }

    private static List<Call> code(Note note, String section) {
        Matcher code = FIRST_CODE.matcher(note.body().section(section));
        return code.find() && code.group(1) == null ? Shell.calls(code.group(2)) : List.of();
    }

    private Message tell(String heading, Stream<Note> notes, Function<Note, Item> item) {
        Message told = Message.heading(heading);
        for (Note note : notes.distinct()
                .filter(each -> mayAdvise(memory, each))
                .limit(MOST)
                .toList()) {
            if (context.holds(item.apply(note))) continue;
            String advice = Text.clip(Text.quote(note.advice()), LONGEST) + aside.apply(note);
            told = told.and(Message.item(note.label() + " " + advice, item.apply(note)));
        }
        return told.items().isEmpty() ? Message.NONE : told;
    }
}
