package dev.crib.feature.report;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.crib.base.text.Dates;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Mentions;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.Provenance;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All that the page shows. It comes from the index, so it is redacted. */
public record PageData(String written, Scope current, List<Item> notes, List<Shown> projects) {
    private static final int LONGEST_BODY = 4000;
    private static final Pattern POSSIBLE_ID = Pattern.compile("[\\w-]{8,}");

    /** {@code until} is when it was archived, and {@code recurred} the days on which its mistake was made. */
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    record Item(
            NoteId id,
            Scope scope,
            Kind kind,
            String title,
            String topic,
            Shelf shelf,
            String status,
            String branch,
            String created,
            String updated,
            double confidence,
            String body,
            Optional<String> until,
            List<String> recurred,
            List<NoteId> links) {}
    /** A project, with its health if it is checked out on this machine, and the tokens told on each day. */
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    public record Shown(
            Scope id,
            String name,
            Optional<Velocity.Listing> velocity,
            Optional<Health> health,
            Optional<Map<String, Integer>> tokens) {}

    public static PageData of(Memory memory, Stream<Shown> projects) {
        List<Note> notes = memory.catalog().notes(Filter.ANY);
        Set<NoteId> ids = notes.stream().map(Note::id).collect(toSet());
        Map<Path, NoteId> byPath = notes.stream().collect(toMap(Note::path, Note::id));
        var global = new Shown(Scope.GLOBAL, Scope.GLOBAL.name(), Optional.empty(), Optional.empty(), Optional.empty());
        Stream<Item> items = notes.stream().map(note -> item(note, memory.confidence(), links(note, ids, byPath)));
        List<Shown> shown = Stream.concat(projects, Stream.of(global)).toList();
        return new PageData(Dates.day(memory.now()).toString(), memory.place().project(), items.toList(), shown);
    }

    private static Item item(Note note, Confidence confidence, List<NoteId> links) {
        return new Item(
                note.id(),
                note.scope(),
                note.kind(),
                note.title(),
                note.topic(),
                note.shelf(),
                note.status(),
                note.branch(),
                Dates.minute(note.created()),
                Dates.minute(note.updated()),
                confidence.of(note),
                Text.clip(note.text(), LONGEST_BODY),
                Dates.parseFileStamp(note.archivedAt()).map(Dates::minute),
                confidence.mistakes(note).map(Dates::day).map(String::valueOf).toList(),
                links);
    }

    /** The notes that it names by id or by a Markdown link, and those that it came from. */
    private static List<NoteId> links(Note note, Set<NoteId> ids, Map<Path, NoteId> byPath) {
        Provenance from = note.provenance();
        var named = new ArrayList<NoteId>();
        Matcher words = POSSIBLE_ID.matcher(Text.clip(note.text(), LONGEST_BODY));
        while (words.find()) named.add(new NoteId(words.group()));
        named.addAll(note.get(Keys.SUPERSEDES));
        named.addAll(note.get(Keys.REPEATS));
        from.sources().forEach(named::add);
        for (String target : Mentions.links(note)) {
            NoteId linked = byPath.get(note.path().resolveSibling(target).normalize());
            if (linked != null) named.add(linked);
        }
        from.session().map(NoteId::of).ifPresent(named::add);
        return named.stream()
                .filter(id -> ids.contains(id) && !id.equals(note.id()))
                .distinct()
                .toList();
    }
}
