package dev.crib.memory.search;

import dev.crib.base.system.Io;
import dev.crib.base.system.Problems;
import dev.crib.base.text.Ids;
import dev.crib.memory.store.Conversation;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Shelf;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.Term;

/** Finds the files that differ from an index, and writes them into it. */
record Indexer(Sources sources, Problems problems) {
    /** Each file that differs from the index, with its fingerprint; 0 if it is gone. */
    Map<Path, Long> stale(Optional<Catalog> indexed, List<Path> roots) {
        var stale = new HashMap<Path, Long>();
        for (Path root : roots) {
            Map<Path, Long> known =
                    indexed.map(opened -> opened.fingerprints(root)).orElseGet(HashMap::new);
            sources.scan(root).forEach((file, fingerprint) -> {
                if (!fingerprint.equals(known.remove(file))) stale.put(file, fingerprint);
            });
            known.keySet().forEach(file -> stale.put(file, 0L));
        }
        return stale;
    }

    List<Change> write(IndexWriter writer, Optional<Catalog> before, Map<Path, Long> stale, boolean rebuilding)
            throws IOException {
        Stream<Path> files = stale.size() > Index.FEW ? stale.keySet().parallelStream() : stale.keySet().stream();
        List<Change> changes = files.map(file -> new Change(
                        file,
                        before.flatMap(old -> old.at(file)),
                        Io.get(() -> index(writer, before, file, stale.getOrDefault(file, 0L))),
                        rebuilding))
                .filter(change -> change.before().isPresent() || change.after().isPresent())
                .toList();
        // Merges that the commit itself set off would come after it, and be thrown away.
        writer.flush();
        writer.commit();
        return changes;
    }

    private Optional<Note> index(IndexWriter writer, Optional<Catalog> before, Path file, long fingerprint)
            throws IOException {
        Optional<Note> note = read(file);
        Set<String> outdated = new HashSet<>(before.map(old -> old.blocks(file)).orElse(Set.of()));
        List<Conversation.Part> parts = note.map(Indexer::conversation).orElse(List.of());
        for (Conversation.Part part : parts.subList(0, Math.max(0, parts.size() - 1))) {
            if (!outdated.remove(Documents.block(file, part.name())))
                writer.addDocuments(Documents.ofPart(note.orElseThrow(), part));
        }
        for (String block : outdated) writer.deleteDocuments(new Term(Documents.BLOCK, block));
        List<Conversation.Entry> latest =
                parts.isEmpty() ? List.of() : parts.getLast().entries().get();
        if (note.isPresent()) writer.addDocuments(Documents.of(note.get(), fingerprint, latest));
        else if (fingerprint != 0) writer.addDocument(Documents.unreadable(file, fingerprint));
        return note;
    }

    /** One unreadable file is reported, and the rest go on. */
    private Optional<Note> read(Path file) {
        var loaded = new ArrayList<Note>();
        Runnable load = () -> sources.place(file)
                .flatMap(place -> NoteStore.read(file, place))
                .ifPresent(note -> loaded.add(note.redacted()));
        problems.attempt(Index.UNREADABLE + Ids.hash(file.toString()), "A note cannot be read", load);
        return loaded.stream().findFirst();
    }

    private static List<Conversation.Part> conversation(Note note) {
        boolean searched = note.kind() == Kind.SESSION && Shelf.SEARCHABLE.contains(note.shelf());
        return searched ? Conversation.parts(Conversation.fileOf(note)) : List.of();
    }
}
