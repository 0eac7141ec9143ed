package dev.crib.feature.notes;

import static dev.crib.memory.search.Filter.Mark.CANDIDATE;
import static dev.crib.memory.search.Filter.Mark.FOREIGN;
import static dev.crib.memory.search.Filter.Mark.PROFILE;

import dev.crib.base.system.Cached;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Json;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.Twins;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteMerge;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Transaction;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Notes that the person has approved for a file of instructions. Later edits to a note do not follow it there. */
public final class Promotions {
    private static final int LONGEST_LINE = 600;

    private static final int COMPARED = 200;

    private record Approval(Path file, String text, Instant time) {}

    private final NoteStore store;
    private final Path file;
    private final Cached<Map<String, Approval>> approvals;

    public Promotions(NoteStore store) {
        this.store = store;
        this.file = store.layout().local("promotions.json");
        this.approvals = Cached.of(file, this::read);
    }

    /** Trusted enough to be promoted, and not promoted as they now read. */
    public List<Note> candidates(Memory memory, Filter among) {
        Confidence confidence = memory.confidence();
        return memory.catalog().stream(among.kinds(Kind.KNOWLEDGE).without(FOREIGN, PROFILE, CANDIDATE))
                .filter(note -> confidence.of(note) >= Confidence.HIGH && !isPromoted(note))
                .toList();
    }

    /**
     * The line as it would be written. An {@code @} would make an agent read a file, and a comment would end the block.
     */
    public static String text(Note note) {
        return note.markdownLine(LONGEST_LINE).replace("<!--", "<!‐‐").replaceAll("(?<=^|\\s|<br>)@[^\\s<]+", "`$0`");
    }

    public void promote(Note note, Path instructions) {
        if (!Kind.KNOWLEDGE.contains(note.kind()))
            throw new CribException("A " + note.kind() + " does not belong in " + Io.name(instructions)
                    + ". Save the point as a rule or a fact, and promote that.");
        store.change(tx -> {
            Map<String, Approval> all = read();
            Approval earlier = all.put(note.id().value(), new Approval(instructions, text(note), tx.now()));
            if (earlier != null && !earlier.file().equals(instructions)) rewrite(earlier.file(), note.id(), List.of());
            rewrite(instructions, note.id(), List.of("- " + text(note) + " " + mark(note.id())));
            tx.writeJson(file, all);
        });
    }

    /**
     * Takes out the lines of notes that have been forgotten, superseded, purged or weakened since. It never adds one.
     */
    public void prune(Supplier<Catalog> catalog, Supplier<Confidence> confidence) {
        var lapsed = new ArrayList<NoteId>();
        approvals.get().forEach((key, approval) -> {
            var id = new NoteId(key);
            if (hasLapsed(id, approval.time(), catalog.get(), confidence.get())) lapsed.add(id);
        });
        withdraw(lapsed);
    }

    public void withdraw(Collection<NoteId> ids) {
        if (ids.stream().map(NoteId::value).noneMatch(approvals.get()::containsKey)) return;
        store.change(tx -> {
            Map<String, Approval> all = read();
            for (NoteId id : ids) {
                Approval approval = all.remove(id.value());
                if (approval != null) rewrite(approval.file(), id, List.of());
            }
            tx.writeJson(file, all);
        });
    }

    /** The project's newest notes that another project holds too, in whatever words, and that might be global. */
    public static List<Twins> sharedWithOtherProjects(Memory memory, List<Scope> projects) {
        return memory.catalog().notes(Memory.toldUnasked(memory.project().kinds(Kind.KNOWLEDGE)), COMPARED).stream()
                .flatMap(note -> Twins.of(note, memory, projects).stream())
                .toList();
    }

    /** Makes a note global, and retires other projects' copies that are the same in every way. */
    public static Note lift(Transaction tx, Catalog catalog, Note note) {
        if (note.scope().isGlobal()) throw new CribException(note.id() + " is global already.");
        if (!Kind.KEPT_CURRENT.contains(note.kind()))
            throw new CribException("A " + note.kind()
                    + " belongs to its project. Save what should be global with `crib save --global`.");
        Note lifted = tx.move(note, Scope.GLOBAL, "");
        catalog.stream(Filter.LIVE.titled(note.title()).without(FOREIGN))
                .filter(copy ->
                        !copy.id().equals(note.id()) && NoteMerge.identity(copy).equals(NoteMerge.identity(note)))
                .forEach(copy -> tx.supersede(copy, note.id()));
        return lifted;
    }

    private boolean isPromoted(Note note) {
        Approval approval = approvals.get().get(note.id().value());
        return approval != null && approval.text().equals(text(note));
    }

    private boolean hasLapsed(NoteId id, Instant approved, Catalog catalog, Confidence confidence) {
        // A note that is merely missing may be in the middle of a rebuild of the index.
        Note note = catalog.newest(Filter.SEARCHABLE.id(id)).orElse(null);
        if (note == null) return catalog.holds(id) || store.tombstones().holds(id);
        if (confidence.of(note) >= Confidence.HIGH) return false;
        return confidence.eventsOf(note).stream()
                .anyMatch(event -> event.signal() == Feedback.Signal.WEAKENED
                        && !event.time().isBefore(approved));
    }

    private void rewrite(Path instructions, NoteId id, List<String> added) {
        MarkedBlock.edit(store.disk(), instructions, lines -> {
            Stream<String> others = lines.stream().filter(line -> !line.endsWith(mark(id)));
            return Stream.concat(others, added.stream()).toList();
        });
    }

    private Map<String, Approval> read() {
        return Json.readMap(Io.text(file), Approval.class);
    }

    private static String mark(NoteId id) {
        return "<!-- " + id + " -->";
    }
}
