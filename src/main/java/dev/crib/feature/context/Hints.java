package dev.crib.feature.context;

import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Diagnosis;
import dev.crib.base.text.Failure;
import dev.crib.base.text.Globs;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Key;
import dev.crib.base.text.Shell;
import dev.crib.base.text.Shell.Call;
import dev.crib.base.text.Text;
import dev.crib.feature.context.Message.Item;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import java.util.List;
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
    private static final Pattern FILE_NAME = Pattern.compile("[\\w.-]++(?:/[\\w.-]*+)++|[\\w-]++\\.\\w++");

    /** For a command that has run. It is silent unless the command failed in a known way. */
    public Message afterCommand(String command, String output, boolean flagged) {
        Catalog catalog = memory.catalog();
        Filter lessons = memory.anyBranch().kind(Kind.LESSON);
        if (catalog.count(lessons) == 0 && memory.triggered().isEmpty()) return Message.NONE;
        Diagnosis diagnosis = Diagnosis.of(command, output, flagged);
        if (!diagnosis.failed()) return Message.NONE;
        String text = Text.lower(output);
        List<Call> calls = calls(command);
        Stream<Note> bySignature = diagnosis.lessons().stream()
                .limit(50)
                .flatMap(failure ->
                        catalog.newest(memory.here(Filter.SEARCHABLE).signature(failure.signature())).stream())
                .filter(memory.confidence()::holdsWhenTriggered);
        Stream<Note> byText =
                triggered(Keys.TRIGGERS, trigger -> !names(trigger, calls, true) && text.contains(Text.lower(trigger)));
        // The version is the failure's, so the same fix is given again for a new occurrence and not for a rerun.
        String occurrence =
                Ids.hash(diagnosis.lessons().stream().map(Failure::line).collect(joining()) + command);
        return tell(
                "This error has come up before:",
                Stream.concat(bySignature, byText),
                note -> Item.hint(note.id(), occurrence, "a known error"));
    }

    /** For a command that is about to run. */
    public Message beforeCommand(String command) {
        if (memory.triggered().isEmpty()) return Message.NONE;
        List<Call> calls = calls(command);
        return tell(
                "Noted earlier about this command:",
                triggered(Keys.TRIGGERS, trigger -> names(trigger, calls, false)),
                note -> Item.hint(note.id(), Item.of(note, "").version(), "its trigger is this command"));
    }

    /** For files that are read or edited. */
    public Message aboutFiles(List<String> files) {
        String root = memory.place().root() + "/";
        Predicate<String> matches = glob -> files.stream()
                .anyMatch(file -> Globs.matches(glob, file)
                        || (file.startsWith(root) && Globs.matches(glob, file.substring(root.length()))));
        Stream<Note> rules = triggered(Keys.FILES, matches);
        return tell("Rules for this file:", rules, note -> Item.of(note, "it names this file"));
    }

    public Message aboutFilesIn(String prompt) {
        if (memory.triggered().isEmpty()) return Message.NONE;
        Matcher names = FILE_NAME.matcher(Text.clip(prompt, 4000));
        return aboutFiles(names.results().map(MatchResult::group).toList());
    }

    private static List<Call> calls(String command) {
        return Shell.calls(command).stream().map(Call::unwrapped).toList();
    }

    /** Whether a trigger such as "tsc without --noEmit" names one of the calls. */
    private static boolean names(String trigger, List<Call> calls, boolean ignoreExceptions) {
        if (calls.stream().noneMatch(call -> trigger.startsWith(call.program()))) return false;
        String[] parts = trigger.split("\\s+without\\s+", 2);
        List<String> wanted = List.of(parts[0].split("\\s+"));
        List<String> excepted = parts.length == 1 || ignoreExceptions ? List.of() : List.of(parts[1].split("\\s+"));
        return calls.stream()
                .anyMatch(call -> call.program().equals(wanted.getFirst())
                        && call.arguments().containsAll(wanted.subList(1, wanted.size()))
                        && excepted.stream().noneMatch(call.arguments()::contains));
    }

    private Stream<Note> triggered(Key<List<String>> key, Predicate<String> fires) {
        return memory.triggered().stream().filter(note -> note.get(key).stream().anyMatch(fires));
    }

    private Message tell(String heading, Stream<Note> notes, Function<Note, Item> item) {
        Message told = Message.heading(heading);
        for (Note note : notes.distinct().limit(MOST).toList()) {
            if (context.holds(item.apply(note))) continue;
            String advice = Text.clip(Text.quote(note.advice()), LONGEST) + aside.apply(note);
            told = told.and(Message.item(note.label() + " " + advice, item.apply(note)));
        }
        return told.items().isEmpty() ? Message.NONE : told;
    }
}
