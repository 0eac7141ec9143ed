package dev.crib.feature.notes;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.Body;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Extractor;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Json;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Hit;
import dev.crib.memory.search.Likeness;
import dev.crib.memory.search.Search;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Workplace;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Saves a note, unless it is known already or belongs in one that exists. */
public final class Saver {
    private static final int WORTH_DISTILLING = 250;
    private static final int COMPARED = 2000;

    /** Empty text means "not given". {@code overlay} is the branch that it belongs to, if it belongs to one. */
    public record Draft(
            String scope,
            Optional<Kind> kind,
            String text,
            String title,
            String topic,
            List<String> keywords,
            String overlay) {
        public Draft(
                String scope, Optional<Kind> kind, String text, String title, String topic, List<String> keywords) {
            this(scope, kind, text, title, topic, keywords, "");
        }

        /** Decisions and todos are work notes: on a branch they are the branch's, until it is merged. */
        public Draft at(Workplace site, Optional<Boolean> onBranch) {
            boolean work =
                    kind.filter(Set.of(Kind.DECISION, Kind.TODO)::contains).isPresent();
            return new Draft(
                    scope,
                    kind,
                    text,
                    title,
                    topic,
                    keywords,
                    onBranch.orElse(work) && !scope.equals(NoteLocation.GLOBAL) ? site.overlay() : "");
        }

        public static Draft of(String scope, Kind kind, String text) {
            return new Draft(scope, Optional.of(kind), text, "", "", List.of());
        }
    }

    /** What saving came to. */
    public enum Outcome {
        SAVED,
        MERGED,
        REINFORCED,
        UPDATED
    }

    /** {@code conflicts} are notes that it seems to contradict. */
    public record Result(Outcome outcome, Note note, List<Note> conflicts) {
        public ObjectNode toJson() {
            ObjectNode json = note.toJson().put("outcome", Text.lower(outcome.name()));
            return json.set(
                    "contradicts", Json.array(conflicts.stream().map(Note::id).toList()));
        }

        public String describe() {
            String verb =
                    switch (outcome) {
                        case SAVED -> "Saved ";
                        case MERGED -> "Merged into ";
                        case REINFORCED -> "Already known, so reinforced ";
                        case UPDATED -> "Updated ";
                    };
            return verb + note.id() + ": " + note.title()
                    + conflicts.stream()
                            .map(other -> "\nThis may contradict " + other.id() + ": " + Text.line(other.gist(), 160)
                                    + "\nIf that is out of date: crib forget " + other.id())
                            .collect(joining());
        }
    }

    private final NoteStore store;
    private final Feedback feedback;
    private final Search search;

    public Saver(NoteStore store, Feedback feedback, Search search) {
        this.store = store;
        this.feedback = feedback;
        this.search = search;
    }

    /** Saves the draft, and retires the notes that it replaces. */
    public Result save(Draft draft, Author author, List<Note> superseded) {
        superseded.forEach(NoteStore::requireOwn);
        FrontMatter content = content(draft, author);
        Kind kind = draft.kind().orElse(Kind.FACT);
        Filter peers = Filter.LIVE
                .scopes(List.of(draft.scope(), NoteLocation.GLOBAL))
                .kinds(Kind.KNOWLEDGE.contains(kind) ? Kind.KNOWLEDGE : Set.of(kind))
                .overlay(draft.overlay())
                .marked(Filter.Mark.NOT_DONE);
        String text = Text.clip(content.body(), COMPARED);
        List<Note> neighbours = Stream.concat(
                        search.catalog().notes(peers.titled(content.text("title")), 10).stream(),
                        search.similar(text, List.of(peers), 6).stream().map(Hit::note))
                .filter(note -> !note.place().foreign()
                        && superseded.stream().noneMatch(old -> old.id().equals(note.id())))
                .distinct()
                .toList();
        Result result = place(
                draft,
                content.with("supersedes", superseded.stream().map(Note::id).toList()),
                neighbours);
        superseded.forEach(old -> store.supersede(old, result.note().id()));
        return result;
    }

    /** Replaces a note's text, and whatever else the draft gives. The earlier version goes to the archive. */
    public Result update(Note note, Draft draft, Author author) {
        FrontMatter given = content(draft, author);
        return new Result(
                Outcome.UPDATED,
                store.replace(note, content -> {
                    FrontMatter changed = draft.text().isEmpty() ? content : content.withBody(given.body());
                    boolean derivedTitle =
                            !draft.text().isEmpty() && note.title().equals(Note.titleOf(content.body()));
                    if (!draft.title().isEmpty() || derivedTitle) changed = changed.with("title", given.text("title"));
                    if (draft.kind().isPresent()) changed = changed.with("kind", given.text("kind"));
                    if (!draft.topic().isEmpty()) changed = changed.with("topic", given.text("topic"));
                    if (!draft.keywords().isEmpty()) changed = changed.with("keywords", given.list("keywords"));
                    return changed.with("updated", Instant.now());
                }),
                List.of());
    }

    public Result aboutMe(String text) {
        return new Result(Outcome.MERGED, Profile.add(store, text, profile -> profile), List.of());
    }

    private Result place(Draft draft, FrontMatter content, List<Note> neighbours) {
        List<Note> sameScope = neighbours.stream()
                .filter(note -> note.scope().equals(draft.scope())
                        && note.place().overlay().equals(NoteLocation.overlayOf(draft.overlay())))
                .toList();
        String title = content.text("title");
        boolean named = !draft.title().isEmpty() || content.body().startsWith("#");
        Optional<Note> known = sameScope.stream()
                .filter(note -> NoteMerge.isWithin(note.content(), content) && (!named || sameTitle(note, title)))
                .findFirst();
        if (known.isPresent()) {
            Note note = known.get();
            feedback.record(note.id(), Feedback.Signal.REINFORCED);
            boolean adds = !note.keywords().containsAll(draft.keywords())
                    || draft.kind().filter(kind -> kind != note.kind()).isPresent()
                    || note.isCandidate();
            return new Result(Outcome.REINFORCED, adds ? merge(note, draft, content) : note, List.of());
        }
        Optional<Note> namesake = sameScope.stream()
                .filter(note -> sameTitle(note, title) && (named || !title.endsWith("…")))
                .findFirst();
        if (namesake.isPresent()) return new Result(Outcome.MERGED, merge(namesake.get(), draft, content), List.of());
        String text = Text.clip(content.body(), COMPARED);
        boolean knowledge = Kind.KNOWLEDGE.contains(draft.kind().orElse(Kind.FACT));
        FrontMatter filed = !knowledge || !draft.topic().isEmpty()
                ? content
                : content.with(
                        "topic",
                        Topics.infer(
                                title + "\n" + text,
                                search.catalog()
                                        .topics(Filter.LIVE.scope(draft.scope()))
                                        .keySet(),
                                neighbours));
        List<Note> conflicts = neighbours.stream()
                .filter(note -> knowledge
                        && Likeness.of(text, Text.clip(note.content().body(), COMPARED))
                                .contradicts())
                .limit(3)
                .toList();
        return new Result(Outcome.SAVED, store.create(draft.scope(), draft.overlay(), filed), conflicts);
    }

    private Note merge(Note note, Draft draft, FrontMatter added) {
        return store.update(
                note,
                kept -> NoteMerge.of(kept, added)
                        .with("kind", draft.kind().orElse(note.kind()).toString())
                        .with("status", note.isCandidate() ? "" : kept.text("status"))
                        .with("updated", Instant.now()));
    }

    private static boolean sameTitle(Note note, String title) {
        return note.title().equalsIgnoreCase(title);
    }

    private static FrontMatter content(Draft draft, Author author) {
        String text = Redactor.redact(draft.text()).replace("\r\n", "\n").strip();
        String title = draft.title().isEmpty() ? Note.titleOf(text) : Text.line(Redactor.redact(draft.title()), 200);
        Kind kind = draft.kind().orElse(Kind.FACT);
        if (kind == Kind.SESSION) throw new CribException("Crib writes session records itself. Choose another kind.");
        return author.draft(kind, title, Kind.KNOWLEDGE.contains(kind) ? distilled(text) : text)
                .with("topic", Text.slug(Redactor.redact(draft.topic())))
                .with("keywords", draft.keywords())
                .redacted();
    }

    /** Long text gains a summary, decisions and todos, and is itself kept below them. */
    private static String distilled(String text) {
        if (Text.tokens(text) < WORTH_DISTILLING || new Body(text).sections().size() > 1) return text;
        return digest(text).withSection(Body.DETAILS, text).text();
    }

    static Body digest(String text) {
        Extractor.Digest digest = Extractor.distil(Text.clip(text, 200_000));
        return new Body(digest.summary())
                .withItems(Body.DECISIONS, digest.decisions())
                .withItems(
                        Body.TODOS,
                        digest.todos().stream().map(todo -> "[ ] " + todo).toList());
    }
}
