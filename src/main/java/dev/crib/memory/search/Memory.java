package dev.crib.memory.search;

import static java.util.Comparator.comparingLong;

import dev.crib.base.git.BranchFates;
import dev.crib.base.git.Lineage;
import dev.crib.base.text.Dates;
import dev.crib.memory.search.Filter.Mark;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Feedback.Signal;
import dev.crib.memory.store.Keys;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteLocation;
import dev.crib.memory.store.Workplace;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one answer to "which notes apply here?": this project's and the global ones, on this branch or one that it came
 * from, live, and trusted. Whatever tells an agent something starts from here.
 */
public final class Memory {
    private static final int CONSIDERED = 40;
    private static final int STRIKES = 3;

    private final Catalog catalog;
    private final Confidence confidence;
    private final Workplace place;
    private final List<BranchFates.Fate> unsettled;
    private @Nullable String branch;
    private @Nullable Lineage lineage;
    private @Nullable Set<String> overlays;

    /** {@code unsettled} are the merges whose notes have not been moved yet. They are seen as if they had. */
    public Memory(Catalog catalog, Confidence confidence, Workplace place, List<BranchFates.Fate> unsettled) {
        this.catalog = catalog;
        this.confidence = confidence;
        this.place = place;
        this.unsettled = unsettled;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Confidence confidence() {
        return confidence;
    }

    public Workplace place() {
        return place;
    }

    public Instant now() {
        return confidence.now();
    }

    public Search search() {
        return new Search(catalog, confidence);
    }

    public String branch() {
        if (branch == null) branch = place.branch();
        return branch;
    }

    /** Whether that is this branch, by its present name or an earlier one. */
    public boolean isOn(String name) {
        return name.equals(branch()) || lineage().names().contains(name);
    }

    /** The project's own live notes, of every branch. */
    public Filter project() {
        return Filter.LIVE.scope(place.project());
    }

    /** The project's and the global live notes, of every branch. */
    public Filter anyBranch() {
        return Filter.LIVE.scopes(place.scopes());
    }

    public Filter here() {
        return here(Filter.LIVE);
    }

    /** Narrows a filter to what applies here. */
    public Filter here(Filter filter) {
        return filter.scopes(place.scopes()).among(Documents.OVERLAY, overlays());
    }

    public boolean applies(Note note) {
        if (!place.scopes().contains(note.scope())) return false;
        return note.overlay().isEmpty()
                || note.overlay().equals(NoteLocation.overlayOf(branch()))
                || lineage().includes(note.branch());
    }

    /** 0 for this branch's own note, and more the wider it holds. */
    public int distance(Note note) {
        if (note.scope().isGlobal()) return 3;
        if (note.overlay().isEmpty()) return 2;
        return isOn(note.branch()) ? 0 : 1;
    }

    /** The agent loads its own memory, me.md has a place of its own, and a detected lesson waits for its error. */
    public static Filter toldUnasked(Filter filter) {
        return filter.without(Mark.FOREIGN, Mark.PROFILE, Mark.CANDIDATE, Mark.ABOUT_AN_ERROR);
    }

    public Filter knowledge() {
        return toldUnasked(here().kinds(Kind.KNOWLEDGE));
    }

    /** The newest that an agent may be told. */
    public List<Note> trusted(Filter filter, int limit) {
        var key = List.of(filter, limit, confidence, Dates.day(now()));
        return catalog.remembered(key, () -> catalog.notes(filter, confidence::isTrusted, limit));
    }

    /** The lessons and rules that name a command, an error's words or a file. */
    public List<Note> triggered() {
        if (catalog.count(anyBranch().with(Mark.TRIGGERED)) == 0) return List.of();
        Filter triggered = here().with(Mark.TRIGGERED);
        return catalog.remembered(
                List.of(Mark.TRIGGERED, triggered, confidence),
                () -> catalog.stream(triggered)
                        .filter(confidence::holdsWhenTriggered)
                        .toList());
    }

    /** Those of the filter's notes that have had these signals most often. */
    public Filter mostOften(Filter filter, Signal... signals) {
        return filter.ids(catalog.remembered(
                List.of(filter, List.of(signals), confidence),
                () -> catalog.first(filter, confidence.mostOften(Set.of(signals)), CONSIDERED)));
    }

    /** Missed three times, or met on three days. The worst come first. */
    public List<Note> recurringMistakes() {
        return Stream.of(mostOften(here(), Signal.MISSED, Signal.SEEN), here().kind(Kind.RULE))
                .flatMap(filter -> catalog.notes(filter, CONSIDERED).stream())
                .distinct()
                .filter(confidence::isTrusted)
                // A taste or a choice that a model has heard again is nothing that a guard could watch for.
                .filter(note ->
                        !note.provenance().isDistilled() || note.kind() == Kind.RULE || note.kind() == Kind.LESSON)
                .filter(note -> confidence.misses(note) >= STRIKES || daysMistaken(note) >= STRIKES)
                .sorted(comparingLong(note -> -confidence.eventsOf(note).size()))
                .toList();
    }

    public long daysMistaken(Note note) {
        return confidence.mistakes(note).map(Dates::day).distinct().count();
    }

    public static Filter withOpenTodos(Filter filter) {
        return filter.kinds(Kind.KEPT_CURRENT).with(Mark.OPEN_TODO);
    }

    public int openTodoCount() {
        Filter open = withOpenTodos(here());
        Stream<Note> several = catalog.stream(open.with(Mark.OPEN_TODOS));
        return catalog.count(open)
                + several.mapToInt(note -> note.openTodos().size() - 1).sum();
    }

    /** The sessions on this branch at which a person was present. */
    public Filter sessionsOnBranch() {
        return sessionsOn(lineage().names());
    }

    private Filter sessionsOn(Collection<String> branches) {
        return project().kind(Kind.SESSION).without(Mark.UNATTENDED).branches(branches);
    }

    /** Those that are pending, of every branch, newest first. */
    public List<Note> handoffs() {
        return catalog.notes(anyBranch().kind(Kind.HANDOFF).without(Mark.DONE), 100).stream()
                .filter(note -> note.isPendingAt(now()) && !isOvertaken(note))
                .toList();
    }

    public boolean isForThisBranch(Note handoff) {
        return handoff.branch().isEmpty() || isOn(handoff.branch());
    }

    public WorkState state() {
        return catalog.remembered(List.of(WorkState.class, here(), sessionsOnBranch()), () -> WorkState.of(this));
    }

    /** A continuation has served once a later conversation on its branch has been recorded. */
    private boolean isOvertaken(Note handoff) {
        if (!handoff.get(Keys.CONTINUATION)) return false;
        Filter sessions = isOn(handoff.branch()) ? sessionsOnBranch() : sessionsOn(Set.of(handoff.branch()));
        return catalog.notes(sessions, 3).stream()
                .anyMatch(session -> session.created().isAfter(handoff.updated()));
    }

    private Lineage lineage() {
        if (lineage == null) lineage = Lineage.of(place.checkout(), branch(), catalog.branches(project()));
        return lineage;
    }

    /** Git is asked only if some branch has notes of its own. */
    private Set<String> overlays() {
        if (overlays != null) return overlays;
        var names = new HashSet<>(Set.of(""));
        if (catalog.count(Filter.SEARCHABLE.scope(place.project()).with(Mark.ON_BRANCH)) > 0) {
            lineage().names().forEach(name -> names.add(NoteLocation.overlayOf(name)));
            lineage().ancestors().forEach(name -> names.add(NoteLocation.overlayOf(name)));
            for (BranchFates.Fate fate : unsettled) {
                if (fate instanceof BranchFates.Merged
                        && (fate.into().isEmpty() || lineage().includes(fate.into())))
                    names.add(NoteLocation.overlayOf(fate.branch()) + Documents.HANDED_ON);
            }
        }
        overlays = names;
        return names;
    }
}
