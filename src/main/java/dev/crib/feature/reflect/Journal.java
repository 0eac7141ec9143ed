package dev.crib.feature.reflect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Ids;
import dev.crib.memory.store.Bookmark;
import dev.crib.memory.store.ChangeSet;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Transaction;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a project's last few runs have changed, so that each can be undone. It stays on this machine. */
public record Journal(NoteStore store, Feedback feedback) {
    private static final int RUNS_KEPT = 10;

    /** {@code before} is "" for a file that is new, and {@code after} is a hash. */
    private record Edit(Path file, String before, String after) {}

    private record Run(List<Edit> edits, List<String> events) {}

    /** {@code restored} counts notes and session records, and {@code left} are the notes that someone has changed since. */
    public record Undone(int removed, int restored, List<NoteId> left) {}

    /** Gathers what one answer is about to change. */
    static final class Draft {
        private final Map<Path, String> before = new HashMap<>();
        private final List<String> events = new ArrayList<>();

        void keep(Note note) {
            before.putIfAbsent(note.path(), Io.text(note.path()));
        }

        void keep(Feedback.Event event) {
            events.add(event.id());
        }
    }

    void add(Scope project, Instant started, Draft draft, ChangeSet changes) {
        Path file = folder(project).resolve(Dates.fileStamp(started) + ".json");
        Run earlier = Io.json(file, Run.class).orElse(new Run(List.of(), List.of()));
        Stream<Edit> edits = changes.files().stream()
                .sorted()
                .filter(NoteLocation::isMarkdown)
                .map(path -> new Edit(path, draft.before.getOrDefault(path, ""), Ids.hash(Io.text(path))));
        Stream<String> events = Stream.concat(earlier.events().stream(), draft.events.stream());
        store.disk()
                .scratch()
                .writeJson(
                        file,
                        new Run(Stream.concat(earlier.edits().stream(), edits).toList(), events.toList()));
        Io.list(folder(project)).reversed().stream()
                .skip(RUNS_KEPT)
                .forEach(store.disk().scratch()::delete);
    }

    /** The sessions stay read, or the service would only learn the same again. */
    public Undone undo(Scope project) {
        Path file = Io.list(folder(project)).reversed().stream().findFirst().orElseThrow(Journal::nothingToUndo);
        Run run = Io.soundJson(file, Run.class, "that run cannot be undone. Delete it.")
                .orElseThrow(Journal::nothingToUndo);
        return store.transact(tx -> {
            var texts = new TreeMap<Path, String>();
            var left = new TreeSet<Path>();
            for (Edit edit : run.edits().reversed()) {
                if (Ids.hash(texts.computeIfAbsent(edit.file(), Io::text)).equals(edit.after()))
                    texts.put(edit.file(), edit.before());
                else left.add(edit.file());
            }
            texts.keySet().removeIf(path -> left.contains(path) || Io.text(path).equals(texts.get(path)));
            var undone = new Undone(
                    (int) texts.entrySet().stream()
                            .filter(text -> text.getValue().isEmpty()
                                    && liveNote(text.getKey()).isPresent())
                            .count(),
                    (int) texts.values().stream().filter(not(String::isEmpty)).count(),
                    left.stream()
                            .flatMap(path -> liveNote(path).stream())
                            .map(Note::id)
                            .toList());
            texts.forEach((path, text) -> putBack(tx, path, text));
            feedback.retract(tx, Set.copyOf(run.events()));
            tx.destroy(file);
            return undone;
        });
    }

    /** It holds earlier text. */
    public void forget() {
        store.disk().delete(store.layout().local("reflect/undo"));
    }

    private void putBack(Transaction tx, Path file, String text) {
        Note present = store.read(file).orElse(null);
        if (present != null && present.kind() == Kind.SESSION)
            tx.put(file, Bookmark.in(present.content()).into(FrontMatter.parse(text), Conversation.of(present)));
        else if (!text.isEmpty()) tx.writeFile(file, text.getBytes(UTF_8));
        else if (present != null && present.isLive()) tx.archive(present, Shelf.SUPERSEDED);
        else tx.destroy(file);
    }

    private Optional<Note> liveNote(Path file) {
        return store.read(file).filter(note -> note.isLive() && note.kind() != Kind.SESSION);
    }

    private Path folder(Scope project) {
        return store.layout().local("reflect/undo").resolve(project.id());
    }

    private static CribException nothingToUndo() {
        return new CribException(
                "There is no run of reflection to undo in this project. `crib forget ID` removes one note.");
    }
}
