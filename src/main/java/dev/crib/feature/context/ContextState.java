package dev.crib.feature.context;

import static java.util.stream.Collectors.joining;

import dev.crib.agent.SessionId;
import dev.crib.base.system.Disk;
import dev.crib.base.system.Io;
import dev.crib.base.text.Ids;
import dev.crib.feature.context.Message.Item;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one context has been told or has written itself, so that nothing is said twice. It is a file of subjects and
 * versions that is only added to, and it outlives its session, for a resume.
 */
public final class ContextState {
    private static final String BRANCH = "branch";
    private static final String FULLNESS = "context";
    private static final String RECALLED = ".recalled";
    private static final int KEPT_DAYS = 30;

    private final Path file;
    private final Disk disk;
    private final Map<String, String> unsaved = new LinkedHashMap<>();
    private @Nullable Map<String, String> versions;

    private ContextState(NoteStore store, String name) {
        this.file = folder(store).resolve(name);
        this.disk = store.disk().scratch();
    }

    /** A subagent has a context of its own. */
    public static ContextState of(NoteStore store, SessionId session, Optional<String> subagent) {
        return new ContextState(
                store, session + subagent.map(id -> "." + Ids.hash(id)).orElse(""));
    }

    /** One that holds nothing, and is never saved. */
    public static ContextState blank(NoteStore store) {
        return new ContextState(store, ".none");
    }

    public static void sweep(NoteStore store) {
        store.dropOlderThan(KEPT_DAYS, Io.list(folder(store)));
    }

    boolean isEmpty() {
        return versions().isEmpty();
    }

    boolean holds(Item item) {
        return item.version().equals(versions().get(item.subject()));
    }

    boolean holds(Note note) {
        return versions().containsKey(note.id().value()) && holds(Item.of(note, ""));
    }

    public boolean wasHinted(NoteId lesson) {
        return versions().containsKey(Item.hint(lesson, "", "").subject());
    }

    /** A rebase or bisect, which detaches HEAD, is no switch. */
    public boolean wasBriefedElsewhere(String branch) {
        String briefed = versions().get(BRANCH);
        return briefed != null && !branch.isEmpty() && !briefed.equals(Ids.hash(branch));
    }

    public boolean hasReached(ContextLevel level) {
        String reached = versions().getOrDefault(FULLNESS, "");
        return reached.matches("\\d{1,3}") && Integer.parseInt(reached) >= level.percent;
    }

    long sessionsRecalled() {
        return versions().keySet().stream()
                .filter(subject -> subject.endsWith(RECALLED))
                .count();
    }

    /** Returns the message, which the context now counts as holding. */
    public Message add(Message message) {
        message.items().forEach(item -> put(item.subject(), item.version()));
        return message;
    }

    /** For notes that the session has written itself. */
    public void addOwn(Stream<Note> notes) {
        notes.filter(note -> note.kind() != Kind.SESSION)
                .map(note -> Item.of(note.redacted(), ""))
                .forEach(item -> put(item.subject(), item.version()));
        save();
    }

    public void briefedOn(String branch) {
        put(BRANCH, Ids.hash(branch));
    }

    public static Item reaching(ContextLevel level) {
        return new Item(FULLNESS, String.valueOf(level.percent), "a filling context");
    }

    void recalled(NoteId session) {
        put(session + RECALLED, "yes");
    }

    public void save() {
        append(unsaved.entrySet().stream().map(item -> item.getKey() + " " + item.getValue()));
        unsaved.clear();
    }

    /** Takes back what was saved and then not printed. */
    public void retract(Message message) {
        append(message.items().stream().map(Item::subject));
    }

    public void reset() {
        disk.delete(file);
        versions = new HashMap<>();
    }

    private void put(String subject, String version) {
        unsaved.put(subject, version);
        if (versions != null) versions.put(subject, version);
    }

    private Map<String, String> versions() {
        if (versions != null) return versions;
        var read = new HashMap<String, String>();
        Io.text(file).lines().map(line -> line.split(" ", 2)).forEach(parts -> {
            if (parts.length == 2) read.put(parts[0], parts[1]);
            else read.remove(parts[0]);
        });
        read.putAll(unsaved);
        versions = read;
        return read;
    }

    private void append(Stream<String> lines) {
        String text = lines.collect(joining("\n"));
        if (!text.isEmpty()) disk.appendLine(file, text);
    }

    private static Path folder(NoteStore store) {
        return store.layout().state("shown");
    }
}
