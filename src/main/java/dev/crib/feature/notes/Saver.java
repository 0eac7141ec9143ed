package dev.crib.feature.notes;

import static dev.crib.memory.search.Filter.Mark.DONE;
import static dev.crib.memory.search.Filter.Mark.FOREIGN;
import static java.util.Comparator.comparing;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.crib.base.text.Body;
import dev.crib.base.text.CribException;
import dev.crib.base.text.Extractor;
import dev.crib.base.text.FrontMatter;
import dev.crib.base.text.Markdown;
import dev.crib.base.text.Redactor;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Hit;
import dev.crib.memory.search.Nearness;
import dev.crib.memory.search.Search;
import dev.crib.memory.search.Similarity;
import dev.crib.memory.store.Author;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteListing;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.NoteMerge;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Scope;
import dev.crib.memory.store.Shelf;
import dev.crib.memory.store.Transaction;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Saves what it is given: as a new note, unless one says exactly that already or has the title that is given. */
public record Saver(Transaction tx, Feedback feedback, Search search, Author author) {
    static final String EVIDENCE = "Evidence";

    private static final int WORTH_DISTILLING = 250;
    private static final int MOST_NAMED = 3;
    private static final int LATEST_COMPARED = 40;

    /** What saving came to. */
    public enum Outcome {
        SAVED,
        MERGED,
        REINFORCED,
        UPDATED
    }

    /** {@code contradicted}, {@code alike} and {@code near} are other notes, which this one may replace. */
    public record Result(Outcome outcome, Note note, List<Note> contradicted, List<Note> alike, List<Note> near) {
        public Result(Outcome outcome, Note note) {
            this(outcome, note, List.of(), List.of(), List.of());
        }

        record Listing(
                @JsonUnwrapped NoteListing note,
                Outcome outcome,
                List<NoteId> contradicts,
                List<NoteId> alike,
                List<NoteId> near) {}

        @JsonValue
        Listing listing() {
            return new Listing(note.listing(), outcome, ids(contradicted), ids(alike), ids(near));
        }

        /** {@code saved} is the word for a new note. */
        public String describe(String saved) {
            return describe(saved, old -> "crib save --id " + note.id() + " --supersedes " + old);
        }

        /** {@code retiring} says how the caller has this note replace another. */
        public String describe(String saved, Function<NoteId, String> retiring) {
            var text = new StringBuilder(switch (outcome) {
                        case SAVED -> saved;
                        case MERGED -> "Merged into";
                        case REINFORCED -> "Already known, so reinforced";
                        case UPDATED -> "Updated";
                    }
                    + " " + note.id() + ": " + note.title());
            contradicted.forEach(other -> text.append(
                    other.id().equals(note.id())
                            ? "\nThis may contradict what it said before. `crib save --id " + note.id()
                                    + " TEXT` rewrites it."
                            : "\nThis may contradict " + other.id() + ": " + other.line(160)
                                    + "\nIf that is out of date: " + retiring.apply(other.id())));
            alike.forEach(other -> text.append("\nThis is much like " + other.id() + ": " + other.line(160)
                    + "\nIf it says the same: " + retiring.apply(other.id())));
            near.forEach(other -> text.append("\nThis is near " + other.id() + ": " + other.line(160)
                    + "\nIf this replaces it: " + retiring.apply(other.id())));
            return text.toString();
        }
    }

    /** {@code given} holds the text and only the keys that were asked for. The notes that it replaces are retired. */
    public Result save(Scope scope, String branch, FrontMatter given, List<Note> superseded) {
        superseded.forEach(NoteStore::requireOwn);
        List<NoteId> retired = ids(superseded);
        String title = titleOf(given.redacted());
        boolean named = given.has(Keys.TITLE) || given.body().startsWith("# ");
        FrontMatter asked = prepared(given).with(Keys.SUPERSEDES, retired);
        Kind kind = asked.get(Keys.KIND).orElse(Kind.FACT);
        Filter peers = Filter.LIVE
                .scopes(List.of(scope, Scope.GLOBAL))
                .kinds(Kind.KNOWLEDGE.contains(kind) ? Kind.KNOWLEDGE : Set.of(kind))
                .without(DONE, FOREIGN);
        Predicate<Note> inScope =
                note -> note.scope().equals(scope) && note.overlay().equals(NoteLocation.overlayOf(branch));
        List<Note> namesakes = search.catalog().notes(peers.titled(title), 100);
        List<Hit> similar = search.similar(Text.clip(asked.body(), 2000), List.of(peers), 6);
        Predicate<Note> applies = note -> !retired.contains(note.id())
                && (inScope.test(note) || note.overlay().isEmpty());
        List<Note> neighbours = Stream.concat(
                        namesakes.stream(), similar.stream().map(Hit::note))
                .filter(applies)
                .distinct()
                .toList();
        // Search knows only English endings, so it can miss a note in another language.
        List<Note> latest = search.catalog().notes(peers, LATEST_COMPARED).stream()
                .filter(applies)
                .toList();
        Result result = neighbours.stream()
                .filter(inScope)
                .filter(note -> isHomeOf(asked, named ? title : "", note))
                .max(comparing(note -> Text.isSame(note.text(), asked.body())))
                .map(note -> addTo(note, asked))
                .orElseGet(() -> create(scope, branch, title, asked, neighbours, latest));
        superseded.forEach(old -> tx.supersede(old, result.note().id()));
        return result;
    }

    /** Replaces a note's text, and whatever else is given. Its earlier version and the superseded are archived. */
    public Result update(Note note, FrontMatter given, List<Note> superseded) {
        superseded.forEach(NoteStore::requireOwn);
        if (ids(superseded).contains(note.id()))
            throw new CribException("A note cannot supersede itself. Give --supersedes the id of the older note.");
        FrontMatter asked = prepared(given);
        UnaryOperator<FrontMatter> change = content -> {
            FrontMatter changed = asked.body().isEmpty()
                    ? content.at(Keys.UPDATED, tx.now())
                    : author.reword(note.with(content), asked.body());
            if (!asked.body().isEmpty() && note.title().equals(Note.titleOf(content.body())))
                changed = changed.with(Keys.TITLE, titleOf(given.redacted()));
            if (!superseded.isEmpty()) changed = changed.adding(Keys.SUPERSEDES, ids(superseded));
            return new FrontMatter(
                    changed.original(), changed.values().deepCopy().setAll(asked.values()), changed.body());
        };
        boolean onlyRetires = !superseded.isEmpty()
                && asked.body().isEmpty()
                && asked.values().isEmpty();
        Note updated = onlyRetires ? tx.update(note, change) : tx.replace(note, change);
        superseded.forEach(old -> tx.supersede(old, note.id()));
        return new Result(Outcome.UPDATED, updated);
    }

    /** Makes a candidate or any other note a rule, in the given words if there are any. */
    public Note approve(Note note, String wording) {
        if (!Kind.KNOWLEDGE.contains(note.kind()))
            throw new CribException("A " + note.kind() + " cannot become a rule. Use `crib rules add`.");
        Kind kind = note.kind() == Kind.PREFERENCE || note.kind() == Kind.FACT ? note.kind() : Kind.RULE;
        String text = Redactor.redact(wording);
        return tx.replace(note, content -> {
            Note current = note.with(content);
            String quoted = content.body().replaceAll("(?m)^", "> ").replaceAll("(?m)^> $", ">");
            String reworded = new Body(text).withSection(EVIDENCE, quoted).text();
            FrontMatter adopted = text.isEmpty()
                    ? Author.unattached(note.provenance().origin(), tx.now()).reword(current, content.body())
                    : author.reword(current, reworded).with(Keys.TITLE, Note.titleOf(text));
            return adopted.with(Keys.STATUS, "").with(Keys.KIND, Optional.of(kind));
        });
    }

    /** Only a title that was given names a note. Two texts that merely open alike are two notes. */
    private static boolean isHomeOf(FrontMatter asked, String givenTitle, Note note) {
        boolean namesake = note.title().equals(givenTitle);
        if (Text.isSame(note.text(), asked.body()))
            return (namesake || givenTitle.isEmpty()) && NoteMerge.reachesAddUp(note.content(), asked);
        return namesake && asked.get(Keys.KIND).orElse(note.kind()) == note.kind();
    }

    private Result addTo(Note note, FrontMatter asked) {
        String heading = note.text().lines().findFirst().orElse("") + "\n";
        FrontMatter added = heading.startsWith("# ") && asked.body().startsWith(heading)
                ? asked.withBody(asked.body().substring(heading.length()))
                : asked;
        boolean known = Text.isSame(note.text(), asked.body())
                || NoteMerge.of(note.content(), added).body().equals(note.text());
        UnaryOperator<FrontMatter> merge = kept -> {
            FrontMatter merged = NoteMerge.of(
                    asked.has(Keys.TOPIC) ? kept.with(Keys.TOPIC, asked.get(Keys.TOPIC)) : kept,
                    known ? added.withBody("") : added);
            if (asked.has(Keys.KIND)) merged = merged.with(Keys.KIND, asked.get(Keys.KIND));
            if (!known && author.provenance().origin() == Origin.PERSON)
                merged = note.provenance().adoptedBy(Origin.PERSON).into(merged);
            return note.isCandidate() ? merged.with(Keys.STATUS, "") : merged;
        };
        if (known) feedback.record(tx, note.id(), Feedback.Signal.REINFORCED);
        Note saved = merge.apply(note.content()).equals(note.content())
                ? note
                : tx.update(note, kept -> merge.apply(kept).at(Keys.UPDATED, tx.now()));
        boolean contradicts = !known
                && Markdown.blocks(note.text()).stream()
                        .limit(200)
                        .anyMatch(block -> Similarity.contradicts(block.text(), added.body()));
        return new Result(
                known ? Outcome.REINFORCED : Outcome.MERGED,
                saved,
                contradicts ? List.of(note) : List.of(),
                List.of(),
                List.of());
    }

    private Result create(
            Scope scope, String branch, String title, FrontMatter asked, List<Note> neighbours, List<Note> latest) {
        Kind kind = asked.get(Keys.KIND).orElse(Kind.FACT);
        String text = asked.body();
        FrontMatter content =
                author.draft(NoteId.random(), kind, asked.has(Keys.TITLE) ? asked.get(Keys.TITLE) : title, text);
        boolean knowledge = Kind.KNOWLEDGE.contains(kind);
        if (knowledge && !asked.has(Keys.TOPIC)) {
            Set<String> inUse =
                    search.catalog().topics(Filter.LIVE.scope(scope)).keySet();
            content = content.with(Keys.TOPIC, Topics.infer(title + "\n" + Text.clip(text, 2000), inUse, neighbours));
        }
        Note saved = tx.create(scope, branch, NoteMerge.keys(content, asked), Shelf.LIVE);
        if (!knowledge) return new Result(Outcome.SAVED, saved);
        List<Note> contradicted = neighbours.stream()
                .filter(note -> Similarity.contradicts(text, note.text()))
                .limit(MOST_NAMED)
                .toList();
        Similarity own = Similarity.of(text);
        List<Note> alike = neighbours.stream()
                .filter(note ->
                        !contradicted.contains(note) && own.reaches(Similarity.ALIKE, Similarity.of(note.text())))
                .limit(MOST_NAMED - contradicted.size())
                .toList();
        Stream<Note> others = Stream.concat(neighbours.stream(), latest.stream())
                .filter(note -> !note.isProfile() && !contradicted.contains(note) && !alike.contains(note));
        List<Note> near = Nearness.among(others, saved.lead()).stream()
                .limit(MOST_NAMED - contradicted.size() - alike.size())
                .toList();
        return new Result(Outcome.SAVED, saved, contradicted, alike, near);
    }

    private static List<NoteId> ids(List<Note> notes) {
        return notes.stream().map(Note::id).toList();
    }

    /** A lesson is titled by its problem. */
    private static String titleOf(FrontMatter given) {
        if (given.has(Keys.TITLE)) return Text.line(given.get(Keys.TITLE), 200);
        var body = new Body(given.body());
        return Note.titleOf(
                body.lead().isEmpty() && body.has(Body.PROBLEM) ? body.section(Body.PROBLEM) : given.body());
    }

    /** Long text gains a summary, decisions and todos, and is itself kept below them. */
    private static FrontMatter prepared(FrontMatter given) {
        FrontMatter clean = given.redacted();
        String text = clean.body().replace("\r\n", "\n");
        Kind kind = given.get(Keys.KIND).orElse(Kind.FACT);
        if (kind == Kind.SESSION) throw new CribException("Crib writes session records itself. Choose another kind.");
        if (!Kind.KNOWLEDGE.contains(kind)
                || Text.tokens(text) < WORTH_DISTILLING
                || new Body(text).sections().size() > 1) return clean.withBody(text);
        return clean.withBody(digest(text).withSection(Body.DETAILS, text).text());
    }

    static Body digest(String text) {
        Extractor.Digest digest = Extractor.distil(Text.clip(text, 200_000));
        List<String> todos = digest.todos().stream().map(todo -> "[ ] " + todo).toList();
        return new Body(digest.summary())
                .withItems(Body.DECISIONS, digest.decisions())
                .withItems(Body.TODOS, todos);
    }
}
