package dev.crib.feature.reflect;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import dev.crib.base.text.Ids;
import dev.crib.base.text.Key;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Hit;
import dev.crib.memory.search.Memory;
import dev.crib.memory.search.Similarity;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteStore;
import dev.crib.memory.store.Origin;
import dev.crib.memory.store.Provenance;
import dev.crib.memory.store.Quote;
import dev.crib.memory.store.Shelf;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides what becomes of each point in an answer. A model judges meaning; this holds it to the evidence. */
final class Checks {
    private static final int LONGEST_TEXT = 600;
    private static final int COMPARED = 6;

    private static final String NOT_THE_PERSONS = "it cites nothing that the person typed or chose";

    /** The {@link #fingerprint} of what a model wrote, which shows an edit by hand. */
    static final Key<String> WORDING = Key.text("wording");

    private record Claim(String text, List<Quote> quotes) {
        boolean isPersons() {
            return quotes.stream().anyMatch(Quote::isPersons);
        }

        Optional<String> failure() {
            return quotes.stream()
                    .filter(quote -> quote.by() == Origin.TOOL)
                    .findFirst()
                    .map(Quote::text);
        }
    }

    sealed interface Ruling {}

    record Drop(String reason) implements Ruling {}

    /** {@code wording} is "" to leave the note's as it is. */
    record Confirm(Note note, String wording, List<Quote> quotes) implements Ruling {}

    /**
     * A new note.
     *
     * @param disputed the notes that it seems to reverse, but that only the person may retire
     * @param backed false if nothing but the agent's or a tool's word speaks for it
     */
    record Add(
            NoteId id,
            Kind kind,
            String text,
            List<Quote> quotes,
            List<Note> replaced,
            List<Note> disputed,
            boolean backed)
            implements Ruling {}

    private final NoteStore store;
    private final Pack pack;
    private final Memory memory;
    private final List<String> loaded;
    private final List<Note> forgotten;

    Checks(NoteStore store, Pack pack, Known known) {
        this.store = store;
        this.pack = pack;
        this.memory = known.memory();
        this.loaded = known.loaded();
        this.forgotten = known.forgotten();
    }

    Ruling of(Answer.Point point) {
        List<Quote> quotes = point.records().stream()
                .distinct()
                .flatMap(id -> pack.cited(id).stream())
                .distinct()
                .sorted(comparing(Quote::time))
                .toList();
        var claim = new Claim(Answer.words(point.text()), quotes);
        if (quotes.isEmpty()) return new Drop("it cites no record of the pack");
        if (claim.text().length() > LONGEST_TEXT) return new Drop("it is over " + LONGEST_TEXT + " characters long");
        Optional<Note> named = live(point.same());
        Note same = named.or(() -> live(idOf(claim).value()))
                .or(() -> saying(claim.text()))
                .orElse(null);
        if (same == null) return add(point, claim);
        if (same.kind() != Kind.LESSON && !claim.isPersons()) return new Drop(NOT_THE_PERSONS);
        return new Confirm(same, named.isPresent() && mayReword(same, claim) ? claim.text() : "", quotes);
    }

    /** Whether it is this project's, and in no person's words. */
    boolean mayChange(Note note) {
        Origin origin = note.provenance().origin();
        boolean editedByHand = note.content().has(WORDING) && !note.get(WORDING).equals(fingerprint(note.text()));
        return note.scope().equals(pack.project())
                && origin != Origin.PERSON
                && origin != Origin.TEAMMATE
                && !(origin == Origin.DISTILLER && editedByHand);
    }

    static String fingerprint(String text) {
        return Ids.hash(Text.canonical(text));
    }

    private Ruling add(Answer.Point point, Claim claim) {
        if (claim.text().isEmpty()) return new Drop("it has no text, and names no note of this project");
        Kind kind = Kind.parse(point.kind())
                .filter(Kind.KNOWLEDGE::contains)
                .map(given -> given == Kind.CORRECTION ? Kind.RULE : given)
                .orElse(null);
        if (kind == null) return new Drop("it is no rule, preference, decision, fact or lesson");
        List<Note> reversed = point.replaces().stream()
                .flatMap(old -> live(old).stream())
                .distinct()
                .toList();
        boolean needsPerson =
                Kind.BINDING.contains(kind) || reversed.stream().anyMatch(old -> old.kind() != Kind.LESSON);
        if (needsPerson && !claim.isPersons()) return new Drop(NOT_THE_PERSONS);
        Optional<String> objection = objection(kind, claim, Stream.concat(reversed.stream(), successors(idOf(claim))));
        if (objection.isPresent()) return new Drop(objection.get());
        List<Note> replaced = Stream.concat(reversed.stream().filter(this::mayChange), detected(kind, claim.quotes()))
                .distinct()
                .toList();
        List<Note> disputed = Stream.concat(reversed.stream(), contradicted(kind, claim.text()))
                .filter(not(replaced::contains))
                .distinct()
                .toList();
        boolean backed =
                claim.isPersons() || (kind == Kind.LESSON && claim.failure().isPresent());
        return new Add(idOf(claim), kind, claim.text(), claim.quotes(), replaced, disputed, backed);
    }

    private boolean mayReword(Note note, Claim claim) {
        return mayChange(note)
                && note.provenance().isDistilled()
                && !Text.isSame(claim.text(), note.text())
                && (claim.isPersons() || claim.failure().isPresent())
                && objection(note.kind(), claim, Stream.of(note)).isEmpty();
    }

    /** Why these words must not be written, whether as a new note or over an old one. */
    private Optional<String> objection(Kind kind, Claim claim, Stream<Note> displaced) {
        String text = claim.text();
        if (store.tombstones().holds(idOf(claim))
                || forgotten.stream().anyMatch(old -> revives(text, claim.quotes(), old)))
            return Optional.of("the person has had it forgotten");
        if (loaded.stream().anyMatch(item -> repeats(text, item)))
            return Optional.of("Claude's instructions or own memory say it already");
        if (kind == Kind.LESSON
                && !claim.isPersons()
                && Advice.harms(text, claim.failure().orElse("")))
            return Optional.of("its fix destroys something or bypasses a check");
        Instant said = claim.quotes().getLast().time();
        return displaced.filter(note -> lastSaid(note).isAfter(said)).findAny().map(_ -> "a later note says otherwise");
    }

    /** Two machines that learn the same words give them one id. */
    private NoteId idOf(Claim claim) {
        return NoteId.derived(pack.project() + " distilled " + Text.canonical(claim.text()));
    }

    private Optional<Note> live(String id) {
        return memory.catalog().newest(reachable().id(new NoteId(Text.lower(id.strip()))));
    }

    private Optional<Note> saying(String text) {
        return memory.catalog().stream(reachable().titled(Note.titleOf(text)))
                .filter(note -> Text.isSame(note.text(), text))
                .findFirst();
    }

    /** Words alone are too weak a sign to retire a note on. Lessons about one tool all read as if they disagreed. */
    private Stream<Note> contradicted(Kind kind, String text) {
        if (kind == Kind.LESSON) return Stream.empty();
        return memory.search().similar(text, List.of(reachable()), COMPARED).stream()
                .map(Hit::note)
                .filter(note -> Similarity.contradicts(text, note.lead()));
    }

    private Filter reachable() {
        return memory.anyBranch()
                .kinds(Kind.KNOWLEDGE)
                .without(Filter.Mark.FOREIGN, Filter.Mark.PROFILE, Filter.Mark.CANDIDATE);
    }

    private Stream<Note> successors(NoteId id) {
        return memory.catalog().stream(Filter.ANY.id(id).shelves(Set.of(Shelf.SUPERSEDED)))
                .flatMap(old -> live(old.get(Keys.SUPERSEDED_BY)).stream());
    }

    /** A model's lesson takes the place of the one that was detected in the same failure. */
    private Stream<Note> detected(Kind kind, List<Quote> quotes) {
        if (kind != Kind.LESSON) return Stream.empty();
        return memory.catalog().stream(memory.project().kind(Kind.LESSON).with(Filter.Mark.DETECTED))
                .filter(lesson -> !lesson.content().has(Keys.FILES))
                .filter(lesson -> quotes.stream()
                        .map(Quote::record)
                        .anyMatch(lesson.provenance().record()::equals));
    }

    private static Instant lastSaid(Note note) {
        List<Quote> quotes = note.provenance().quotes();
        return note.provenance().isDistilled() && !quotes.isEmpty()
                ? quotes.getLast().time()
                : note.updated();
    }

    /** Other words for it count too, if they rest on what it did. */
    private static boolean revives(String text, List<Quote> quotes, Note forgotten) {
        Provenance from = forgotten.provenance();
        boolean sameEvidence = quotes.stream()
                .anyMatch(quote -> quote.record().equals(from.record())
                        || from.quotes().stream()
                                .anyMatch(old ->
                                        old.record().equals(quote.record()) || Text.isSame(old.text(), quote.text())));
        return repeats(text, forgotten.lead())
                || (sameEvidence && Similarity.of(text).reaches(Similarity.RELATED, Similarity.of(forgotten.lead())));
    }

    private static boolean repeats(String text, String other) {
        return Text.isSame(text, other)
                || (Similarity.of(text).reaches(Similarity.ALIKE, Similarity.of(other))
                        && !Similarity.contradicts(text, other));
    }
}
