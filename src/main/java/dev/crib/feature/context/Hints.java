package dev.crib.feature.context;

import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Diagnosis;
import dev.crib.base.text.Failure;
import dev.crib.base.text.Globs;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Shell;
import dev.crib.base.text.Text;
import dev.crib.feature.capture.Lesson;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.Workplace;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What to tell Claude at a tool call: the fix for a known error, and the lessons and rules that name this command or file. */
public record Hints(Catalog catalog, Confidence confidence, Workplace site, Supplier<Map<String, String>> known) {
    private static final int MOST = 3;
    private static final int LONGEST = 600;

    /** For a command that has run. It is silent unless the command failed in a known way. */
    public Message afterCommand(String command, String output, boolean flagged) {
        if (catalog.count(visible().kind(Kind.LESSON)) == 0) return Message.NONE;
        Diagnosis diagnosis = Diagnosis.of(command, output, flagged);
        if (!diagnosis.failed()) return Message.NONE;
        String text = Text.lower(output);
        Stream<Note> bySignature = diagnosis.lessons().stream()
                .limit(50)
                .flatMap(failure -> lessonFor(catalog, site.scopes(), failure).stream());
        Stream<Note> byText = triggered()
                .filter(note -> note.content().list("triggers").stream()
                        .anyMatch(trigger -> !names(trigger, command, true) && text.contains(Text.lower(trigger))));
        // The version is the failure's, so the same fix is given again for a new occurrence and not for a rerun.
        String occurrence =
                Ids.hash(diagnosis.lessons().stream().map(Failure::line).collect(joining()) + command);
        return tell(
                "This error has come up before:",
                Stream.concat(bySignature, byText),
                note -> new Message.Item(subject(note.id()), occurrence, "a known error"));
    }

    /** For a command that is about to run. */
    public Message beforeCommand(String command) {
        Stream<Note> notes = triggered()
                .filter(note ->
                        note.content().list("triggers").stream().anyMatch(trigger -> names(trigger, command, false)));
        return tell(
                "Noted earlier about this command:",
                notes,
                note -> new Message.Item(subject(note.id()), Shown.version(note), "its trigger is this command"));
    }

    /** For files that are named in a prompt, read or edited. */
    public Message aboutFiles(Supplier<Stream<String>> files) {
        Stream<Note> notes = triggered()
                .filter(note -> note.content().list("files").stream()
                        .anyMatch(glob -> files.get().anyMatch(file -> Globs.matches(glob, file))));
        return tell("Rules for this file:", notes, note -> Message.Item.of(note, "it names this file"));
    }

    /** A hint is apart from the note itself, which a briefing may have given long before the moment that it matters. */
    public static String subject(String lesson) {
        return lesson + ".hint";
    }

    public static Optional<Note> lessonFor(Catalog catalog, Collection<String> scopes, Failure failure) {
        return catalog.notes(Filter.SEARCHABLE.scopes(scopes).signature(failure.signature()), 1).stream()
                .findFirst();
    }

    /** Whether a trigger such as "tsc without --noEmit" names one of the command's calls. */
    private static boolean names(String trigger, String command, boolean ignoreExceptions) {
        String[] parts = trigger.strip().split("\\s+without\\s+", 2);
        List<String> wanted = List.of(parts[0].split("\\s+"));
        List<String> excepted = parts.length == 1 || ignoreExceptions ? List.of() : List.of(parts[1].split("\\s+"));
        return Shell.calls(command).stream()
                .map(Shell.Call::unwrapped)
                .anyMatch(call -> call.program().equals(wanted.getFirst())
                        && call.arguments().containsAll(wanted.subList(1, wanted.size()))
                        && excepted.stream().noneMatch(call.arguments()::contains));
    }

    private Stream<Note> triggered() {
        return catalog.notes(visible().marked(Filter.Mark.TRIGGERED), 200).stream();
    }

    private Filter visible() {
        return Filter.LIVE.scopes(site.scopes());
    }

    private Message tell(String heading, Stream<Note> notes, Function<Note, Message.Item> item) {
        Message told = notes.distinct()
                .filter(confidence::holdsWhenTriggered)
                .limit(MOST)
                .filter(note -> !item.apply(note)
                        .version()
                        .equals(known.get().get(item.apply(note).id())))
                .map(note -> new Message(
                        "- " + Message.label(note) + " " + Text.clip(Message.quote(advice(note)), LONGEST),
                        List.of(item.apply(note))))
                .reduce(Message.NONE, Message::and);
        return told.isEmpty() ? told : new Message(heading, List.of()).and(told);
    }

    /** A lesson's title and fix; any other note's text. */
    public static String advice(Note note) {
        String fix = note.body().section(Lesson.FIX);
        return fix.isEmpty()
                ? note.gist()
                : note.title() + "\n"
                        + fix.lines().filter(line -> !line.startsWith("```")).collect(joining("\n"));
    }
}
