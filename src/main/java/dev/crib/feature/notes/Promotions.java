package dev.crib.feature.notes;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.system.Cached;
import dev.crib.base.system.Io;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Catalog;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Likeness;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Tombstones;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Notes that the person has approved for a CLAUDE.md. An approval is of one text: later edits to the note do not follow. */
public final class Promotions {
    private static final int LONGEST_LINE = 600;

    private final NoteStore store;
    private final Path file;
    private final Cached<ObjectNode> approvals;

    public Promotions(NoteStore store) {
        this.store = store;
        this.file = store.layout().local("promotions.json");
        this.approvals = Cached.of(file, () -> Io.json(file));
    }

    public boolean isPromoted(Note note) {
        return Json.text(approvals.get().path(note.id()), "text").equals(text(note));
    }

    /** Trusted enough for a CLAUDE.md, and not in one as they now read. */
    public List<Note> candidates(Stream<Note> notes, Confidence confidence) {
        return notes.filter(note -> Kind.KNOWLEDGE.contains(note.kind())
                        && note.isLive()
                        && !note.place().foreign()
                        && !note.place().isMe())
                .filter(note ->
                        confidence.isTrusted(note) && confidence.of(note) >= Confidence.HIGH && !isPromoted(note))
                .toList();
    }

    /** The line as it would be written. An {@code @} would make Claude Code read a file, and a comment would end the block. */
    public static String text(Note note) {
        return Text.line(note.lead(), LONGEST_LINE).replace("<!--", "<!‐‐").replaceAll("(?<=^|\\s)@\\S+", "`$0`");
    }

    public void promote(Note note, Path claudeMd) {
        store.change(() -> {
            ObjectNode all = Io.json(file);
            if (all.has(note.id()) && !Json.text(all.path(note.id()), "file").equals(claudeMd.toString()))
                drop(all, note.id());
            String line = "- " + text(note) + " " + mark(note.id());
            MarkedBlock.edit(
                    store.disk(),
                    claudeMd,
                    lines -> Stream.concat(
                                    lines.stream().filter(other -> !other.endsWith(mark(note.id()))), Stream.of(line))
                            .toList());
            all.putObject(note.id())
                    .put("file", claudeMd.toString())
                    .put("text", text(note))
                    .put("time", Dates.stamp(Instant.now()));
            store.disk().write(file, Json.pretty(all));
        });
    }

    /** Takes out the lines of notes that have been forgotten, superseded, purged or weakened since. It never adds one. */
    public void prune(Supplier<Catalog> catalog, Confidence confidence) {
        List<String> lapsed = approvals
                .get()
                .propertyStream()
                .filter(approval -> {
                    Instant approved =
                            Dates.parse(Json.text(approval.getValue(), "time")).orElse(Instant.EPOCH);
                    List<Note> versions = catalog.get().notes(Filter.ANY.ids(Set.of(approval.getKey())), 100);
                    Optional<Note> note = versions.stream()
                            .filter(each ->
                                    Shelf.SEARCHABLE.contains(each.place().shelf()))
                            .findFirst();
                    // A note that is merely missing may be in the middle of a rebuild of the index.
                    if (note.isEmpty())
                        return !versions.isEmpty()
                                || new Tombstones(store)
                                        .purged(approval.getKey())
                                        .isPresent();
                    return confidence.of(note.get()) < Confidence.HIGH
                            && confidence.eventsOf(note.get()).stream()
                                    .anyMatch(event -> event.signal() == Feedback.Signal.WEAKENED
                                            && !event.time().isBefore(approved));
                })
                .map(Map.Entry::getKey)
                .toList();
        withdraw(lapsed);
    }

    public void withdraw(Collection<String> ids) {
        if (ids.stream().noneMatch(approvals.get()::has)) return;
        store.change(() -> {
            ObjectNode all = Io.json(file);
            ids.stream().filter(all::has).toList().forEach(id -> drop(all, id));
            store.disk().write(file, Json.pretty(all));
        });
    }

    private void drop(ObjectNode all, String id) {
        MarkedBlock.edit(
                store.disk(),
                Path.of(Json.text(all.remove(id), "file")),
                lines -> lines.stream().filter(line -> !line.endsWith(mark(id))).toList());
    }

    /** A project's notes that another project holds too, and that might therefore be global. */
    public static List<Note> sharedWithOtherProjects(Catalog catalog, String project) {
        Filter knowledge = Filter.LIVE.kinds(Kind.KNOWLEDGE).marked(Filter.Mark.BRIEFABLE);
        if (catalog.count(knowledge)
                == catalog.count(knowledge.scope(project)) + catalog.count(knowledge.scope(NoteLocation.GLOBAL)))
            return List.of();
        List<Note> all = catalog.notes(knowledge);
        Set<String> elsewhere = all.stream()
                .filter(note -> !note.scope().equals(project) && !note.scope().equals(NoteLocation.GLOBAL))
                .map(Promotions::key)
                .collect(toSet());
        return all.stream()
                .filter(note -> note.scope().equals(project) && elsewhere.contains(key(note)))
                .toList();
    }

    /** Makes a note global, and retires other projects' copies of it. */
    public Note lift(Note note, Catalog catalog) {
        if (note.scope().equals(NoteLocation.GLOBAL)) throw new CribException(note.id() + " is global already.");
        if (!Todos.KINDS.contains(note.kind()))
            throw new CribException("A " + note.kind()
                    + " belongs to its project. Save what should be global with `crib save --global`.");
        return store.locked(() -> {
            Note lifted = store.moveTo(note, NoteLocation.GLOBAL);
            catalog.notes(Filter.LIVE.titled(note.title())).stream()
                    .filter(copy -> !copy.id().equals(note.id())
                            && !copy.place().foreign()
                            && key(copy).equals(key(note)))
                    .forEach(copy -> store.supersede(copy, note.id()));
            return lifted;
        });
    }

    private static String key(Note note) {
        return Likeness.key(note.content().body());
    }

    private static String mark(String id) {
        return "<!-- " + id + " -->";
    }
}
