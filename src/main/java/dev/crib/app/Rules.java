package dev.crib.app;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.crib.agent.Verdict;
import dev.crib.base.text.CribException;
import dev.crib.feature.guard.RuleGuards;
import dev.crib.memory.search.Filter;
import dev.crib.memory.search.Memory;
import dev.crib.memory.store.Confidence;
import dev.crib.memory.store.Feedback;
import dev.crib.memory.store.Kind;
import dev.crib.memory.store.Note;
import dev.crib.memory.store.NoteId;
import dev.crib.memory.store.NoteListing;
import dev.crib.memory.store.Shelf;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The notebook of rules, and the guards that are made from them. */
public record Rules(Caller caller, RuleGuards guards) {
    /** {@code days} are those on which its mistake was made; with enough, it is {@code proposed} as a guard. */
    public record Rule(Note note, long misses, long days, boolean proposed) {
        record Listing(@JsonUnwrapped NoteListing note, long misses) {}

        @JsonValue
        Listing listing() {
            return new Listing(note.listing(), misses);
        }
    }

    public record Notebook(
            List<Rule> rules, List<RuleGuards.Rule> guards, List<Rule> proposed, List<Note> candidates) {}
    /**
     * {@code pattern} is for a command or, with {@code edits}, for a file's path; {@code content} for the text written.
     */
    public record GuardRequest(String id, boolean edits, String pattern, String content, Verdict.Level level) {}

    public Notebook notebook() {
        Memory memory = caller.memory();
        Filter confirmed =
                memory.here().kinds(Set.of(Kind.RULE, Kind.CORRECTION)).without(Filter.Mark.CANDIDATE);
        List<Note> proposed = proposed(memory);
        return new Notebook(
                rate(memory, proposed, memory.catalog().stream(confirmed).sorted(comparing(Note::topic))),
                guards.at(memory.place()),
                rate(memory, proposed, proposed.stream()),
                memory.catalog().notes(memory.here().with(Filter.Mark.CANDIDATE)));
    }

    /** In better words, unless {@code wording} is "". */
    public Note approve(String id, String wording) {
        Note note = caller.liveNote(id);
        return caller.save(caller.author(), saver -> saver.approve(note, wording));
    }

    public List<Rule> miss(List<String> ids) {
        List<Note> rules = ids.stream().map(caller::liveNote).toList();
        caller.record(rules, Feedback.Signal.MISSED);
        Memory memory = caller.memory();
        return rate(memory, proposed(memory), rules.stream().distinct());
    }

    public List<Note> clear(List<String> ids) {
        List<Note> rules = caller.liveNotes(ids);
        return caller.transact(
                tx -> rules.stream().map(rule -> tx.archive(rule, Shelf.STALE)).toList());
    }

    public RuleGuards.Rule enforce(GuardRequest request) {
        Note note = caller.liveNote(request.id());
        String tool = request.edits() ? RuleGuards.EDIT : RuleGuards.BASH;
        var rule = new RuleGuards.Rule(
                note.id(), note.scope(), note.line(400), tool, request.pattern(), request.content(), request.level());
        guards.enforce(rule);
        return rule;
    }

    public void lift(String id) {
        if (!guards.lift(rule -> rule.id().value().equals(id)))
            throw new CribException("No guard has the id \"" + id + "\". `crib rules` lists them.");
    }

    /** A diff for each file that has changed since the agent wrote it. */
    public List<String> editsSinceWritten() {
        return caller.sessions().edits().changes(caller.place().project());
    }

    private List<Note> proposed(Memory memory) {
        return memory.recurringMistakes().stream().filter(not(guards::enforces)).toList();
    }

    private static List<Rule> rate(Memory memory, List<Note> proposals, Stream<Note> notes) {
        Set<NoteId> proposed = proposals.stream().map(Note::id).collect(toSet());
        Confidence confidence = memory.confidence();
        return notes.map(note -> new Rule(
                        note, confidence.misses(note), memory.daysMistaken(note), proposed.contains(note.id())))
                .toList();
    }
}
